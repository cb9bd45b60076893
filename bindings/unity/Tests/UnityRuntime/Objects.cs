#nullable disable
using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;

namespace UnityEngine {
    public class Object {
        public virtual string name { get; set; } = "";
    }

    public class ScriptableObject : Object {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public enum PrimitiveType { Capsule, Cube }

    public sealed class GameObject : Object {
        public GameObject() => transform = AddComponent<Transform>();
        public Transform transform { get; }
        public int layer { get; set; }
        public bool activeInHierarchy => true;

        public static GameObject CreatePrimitive(PrimitiveType type) {
            var made = new GameObject();
            made.AddComponent<Collider>().height = type == PrimitiveType.Capsule ? 2 : 1;
            return made;
        }

        public T AddComponent<T>() where T : Component {
            T added = Activator.CreateInstance<T>();
            added.gameObject = this;
            Scene.Components.Add(added);
            if (added is MonoBehaviour script) script.enabled = true;
            return added;
        }
    }

    public class Component : Object {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() =>
            Scene.Components.Where(own => own.gameObject == gameObject).OfType<T>().FirstOrDefault();

        public T GetComponentInParent<T>() => GetComponent<T>();
    }

    public sealed class Transform : Component {
        public Vector3 position { get; set; }
        public Quaternion rotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 right => rotation * Vector3.right;
        public Vector3 forward => rotation * Vector3.forward;
        public Vector3 TransformVector(Vector3 vector) => rotation * Vector3.Of(vector.Plain * localScale.Plain);
    }

    public class MonoBehaviour : Component {
        private bool isEnabled;

        public bool isActiveAndEnabled => isEnabled;

        public bool enabled {
            get => isEnabled;
            set {
                if (value == isEnabled) return;
                isEnabled = value;
                Scene.Message(this, value ? "OnEnable" : "OnDisable")?.Invoke();
            }
        }
    }

    public sealed class Camera : Component {
        public static Camera current => null;
    }

    public static class Application {
        public static bool isPlaying => true;
        public static string persistentDataPath { get; set; }
    }

    public static class Time {
        public static float deltaTime => 1 / 60f;
        public static float time { get; internal set; }
    }

    public static class Debug {
        public static bool isDebugBuild => !Scene.IsRelease;
        public static void LogException(Exception exception) => Log(exception.Message);
        public static void Log(object message) => Scene.Log.Add($"{message}");
    }

    public static class Gizmos {
        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Scene.Lines.Add((from, to));
        public static void DrawWireCube(Vector3 center, Vector3 size) { }
        public static void DrawWireSphere(Vector3 center, float radius) { }
    }
}

namespace UnityEngine.Events {
    public delegate void UnityAction();
    public delegate void UnityAction<T>(T argument);

    public sealed class UnityEvent {
        private UnityAction listeners;
        public void AddListener(UnityAction call) => listeners += call;
        public void Invoke() => listeners?.Invoke();
    }

    public sealed class UnityEvent<T> {
        private UnityAction<T> listeners;
        public void AddListener(UnityAction<T> call) => listeners += call;
        public void Invoke(T argument) => listeners?.Invoke(argument);
    }
}

namespace UnityEditor.AssetImporters {
    [AttributeUsage(AttributeTargets.Class)]
    public sealed class ScriptedImporterAttribute : Attribute {
        public ScriptedImporterAttribute(int version, string ext) { }
    }

    public abstract class ScriptedImporter {
        public abstract void OnImportAsset(AssetImportContext ctx);
    }

    public sealed class AssetImportContext {
        private readonly List<UnityEngine.Object> added = new();
        public string assetPath { get; set; }
        public UnityEngine.Object mainObject { get; private set; }
        public void AddObjectToAsset(string identifier, UnityEngine.Object obj) => added.Add(obj);
        public void SetMainObject(UnityEngine.Object obj) => mainObject = added.Single(own => own == obj);
        public void LogImportError(string msg) => Scene.Log.Add(msg);
    }
}
