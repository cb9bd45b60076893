using UnityEngine;

namespace Waysmith.Unity {
    /// <summary>A component that acts in a world. Its lengths are in the scene's units.</summary>
    public abstract class WorldMember : MonoBehaviour {
        [Tooltip("Without one, the first world that is enabled.")]
        public WaysmithWorld? world;

        /// <summary>Its world, if that is enabled.</summary>
        private protected WaysmithWorld? Home {
            get {
                WaysmithWorld? home = world != null ? world : WaysmithWorld.Main;
                return home != null && home.isActiveAndEnabled ? home : null;
            }
        }

        protected void Update() {
            try {
                Follow(Home);
            } catch (WaysmithException) {
                enabled = false; // A setting was refused, and would be again in every frame.
                throw;
            }
            Announce();
        }

        /// <summary>Brings the world and this object into step. The world may be another than last time.</summary>
        private protected abstract void Follow(WaysmithWorld? home);

        /// <summary>Raises the events. Their listeners may then do anything, to the world too.</summary>
        private protected virtual void Announce() { }
    }
}
