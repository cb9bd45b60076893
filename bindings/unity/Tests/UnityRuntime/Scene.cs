#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace StandIn {
    /// <summary>The one scene, and its loop of frames. Making one empties the last.</summary>
    public sealed class Scene {
        private readonly HashSet<MonoBehaviour> started = new();

        public Scene(GridLayout.CellLayout layout = default) {
            foreach (MonoBehaviour script in Components.OfType<MonoBehaviour>()) script.enabled = false;
            Components.Clear();
            Log.Clear();
            Time.time = 0;
            IsRelease = false;
            GridLayout = layout;
        }

        public static List<Component> Components { get; } = new();
        public static List<string> Log { get; } = new();
        public static bool IsRelease { get; set; }
        internal static List<(Vector3, Vector3)> Lines { get; } = new();
        internal static GridLayout.CellLayout GridLayout { get; private set; }

        public static Action Message(MonoBehaviour script, string name) =>
            (Action)script.GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic)
                ?.CreateDelegate(typeof(Action), script);

        public static (Vector3 From, Vector3 To)[] GizmoOf(MonoBehaviour script) {
            Lines.Clear();
            Message(script, "OnDrawGizmosSelected")();
            return Lines.ToArray();
        }

        public void Play(double seconds, Action afterEachFrame = null) {
            for (double left = seconds; left > 0; left -= Time.deltaTime) {
                while (Scripts().FirstOrDefault(started.Add) is { } fresh) Message(fresh, "Start")?.Invoke();
                foreach (MonoBehaviour script in Scripts().Where(own => own.enabled)) {
                    Message(script, "Update")?.Invoke();
                }
                Time.time += Time.deltaTime;
                afterEachFrame?.Invoke();
            }
        }

        private static MonoBehaviour[] Scripts() => Components.OfType<MonoBehaviour>().Where(script => script.enabled)
            .OrderBy(script => script.GetType().GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0).ToArray();
    }
}
