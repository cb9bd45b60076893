using UnityEngine;
using Waysmith.Unity;

namespace Waysmith.Samples {
    /// <summary>
    /// Add this to an empty object and press Play. A runner goes to and fro, round a wall and a moving
    /// crate, and the console says when the guard sees it. Select any of them to see its gizmo.
    /// </summary>
    public sealed class PatrolSample : MonoBehaviour {
        private Transform crate;

        private void Start() {
            Shape("Ground", PrimitiveType.Cube, new Vector3(0, -0.5f, 0), new Vector3(20, 1, 12));
            Shape("Wall", PrimitiveType.Cube, new Vector3(0.5f, 1.5f, -2), new Vector3(1, 3, 8));
            gameObject.AddComponent<ColliderWorld>().size = new Vector3(20, 10, 12);

            crate = Shape("Crate", PrimitiveType.Cube, new Vector3(-3, 1, 0), new Vector3(2, 2, 2)).transform;
            crate.gameObject.AddComponent<WaysmithObstacle>();

            Vector3 goal = new Vector3(7.5f, 0, -3.5f);
            WaysmithAgent runner = Character("Runner", -7.5f, -3.5f);
            runner.arrived.AddListener(() => {
                goal.x = -goal.x;
                runner.SetDestination(goal);
            });
            runner.SetDestination(goal);

            GameObject guard = Character("Guard", 6.5f, 4.5f).gameObject;
            guard.transform.rotation = Quaternion.LookRotation(new Vector3(-1, 0, -1), Vector3.up);
            WaysmithVision vision = guard.AddComponent<WaysmithVision>();
            vision.targets.Add(runner.transform);
            vision.spotted.AddListener(target => Debug.Log($"The guard sees {target.name}."));
            vision.lost.AddListener(target => Debug.Log($"The guard has lost {target.name}."));
        }

        private void Update() => crate.position = new Vector3(-3, 1, 3 * Mathf.Sin(Time.time / 2));

        private static WaysmithAgent Character(string name, float x, float z) {
            GameObject body = Shape(name, PrimitiveType.Capsule, new Vector3(x, 0.6f, z), Vector3.one * 0.6f);
            WaysmithAgent agent = body.AddComponent<WaysmithAgent>();
            agent.baseOffset = 0.6f;
            return agent;
        }

        private static GameObject Shape(string name, PrimitiveType type, Vector3 place, Vector3 scale) {
            GameObject shape = GameObject.CreatePrimitive(type);
            shape.name = name;
            shape.transform.position = place;
            shape.transform.localScale = scale;
            return shape;
        }
    }
}
