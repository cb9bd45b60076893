using System;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>The world of a <c>.wsnav</c> file. It lies where the file's origin and axes put it.</summary>
    [AddComponentMenu("Waysmith/Baked World"), DefaultExecutionOrder(-100)]
    public sealed class BakedWorld : WaysmithWorld {
        [Tooltip("An exported level. Give it the axes unity for 3D, or blender for 2D.")]
        public NavigationAsset? navigation;

        protected override World Make(out SceneFrame frame) {
            frame = SceneFrame.Identity;
            if (navigation == null) throw new InvalidOperationException($"{name} needs a .wsnav file.");
            return navigation.Open();
        }
    }
}
