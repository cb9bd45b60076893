using System;
using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>An imported <c>.wsnav</c> file.</summary>
    [PreferBinarySerialization]
    public sealed class NavigationAsset : ScriptableObject {
        [SerializeField, HideInInspector] private byte[] bytes = Array.Empty<byte>();

        /// <summary>Makes one from a file's bytes, such as a download's.</summary>
        public static NavigationAsset From(byte[] bytes) {
            NavigationAsset asset = CreateInstance<NavigationAsset>();
            asset.bytes = bytes;
            return asset;
        }

        /// <summary>Opens a new world, which the caller disposes of.</summary>
        public World Open() => World.Open(bytes);
    }
}
