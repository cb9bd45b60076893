using System;
using System.Linq;
using StandIn;
using UnityEngine;
using Waysmith.Samples;
using Waysmith.Unity;
using static Waysmith.Tests.Make;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    internal static class MemberTests {
        public static void TheQuickStartRunsAsPrinted() {
            var scene = new Scene();
            Yard();
            Box<Collider>(new Vector3(0, 1, 0), new Vector3(2, 2, 6));
            WaysmithAgent agent = At<WaysmithAgent>(-5.5f, 0, 0.5f);
            agent.gameObject.AddComponent<GoToTarget>().target = At<Camera>(5.5f, 0, 0.5f).transform;
            float widest = 0;
            scene.Play(7, () => widest = Math.Max(widest, Math.Abs(agent.transform.position.z)));
            IsAt(agent.transform.position, new Vector3(5.5f, 0, 0.5f), 0.3);
            Check(widest > 3);
            Equal(Scene.Log.Single(), "Arrived.");
        }

        public static void TheManualsWallRises() {
            var scene = new Scene();
            ColliderWorld world = Yard();
            scene.Play(0.1);
            Box<Collider>(new Vector3(3, 1, 2), new Vector3(0.5f, 2, 0.5f))
                .gameObject.AddComponent<BuiltWall>().world = world;
            Physics.SyncTransforms();
            scene.Play(0.1);
            Equal(world.StepCost(3.5f, 0, 2.5f), double.PositiveInfinity);
        }

        public static void TheSampleRuns() {
            var scene = new Scene();
            At<PatrolSample>();
            scene.Play(0.1);
            WaysmithAgent runner = Scene.Components.OfType<WaysmithAgent>().First();
            int arrivals = 0;
            runner.arrived.AddListener(() => ++arrivals);
            scene.Play(30, () => Near(runner.transform.position.y, 0.6, 0.01));
            Check(arrivals >= 3);
            Equal((Scene.Log[0], Scene.Log[1]), ("The guard sees Runner.", "The guard has lost Runner."));
        }

        public static void AnAgentWalksInTheScenesUnits() {
            var scene = new Scene();
            Yard().cellSize = 2;
            WaysmithAgent agent = At<WaysmithAgent>(-9, 0, 1);
            Check(agent.SetDestination(new Vector3(9, 0, 1)) && !agent.SetDestination(new Vector3(90, 0, 0)));
            scene.Play(1);
            IsAt(agent.Velocity, new Vector3(3.5f, 0, 0), 0.05);
            IsAt(agent.transform.forward, Vector3.right, 0.05);
            IsAt(Scene.GizmoOf(agent)[^1].To, new Vector3(9, 0, 1));
            agent.speed = 1;
            agent.Warp(new Vector3(9, 0, -9));
            scene.Play(1);
            IsAt(agent.transform.position, new Vector3(9, 0, -8.1f), 0.3);
            agent.speed = 2;
            scene.Play(1);
            Near(agent.Velocity.magnitude, 2, 0.05);
            agent.Stop();
            scene.Play(1);
            Equal((agent.State, agent.Velocity.magnitude), (AgentState.Idle, 0));
        }

        public static void AChaserIsSentInEveryFrame() {
            var scene = new Scene();
            Yard();
            WaysmithAgent agent = At<WaysmithAgent>(-8.5f, 0, -8.5f);
            scene.Play(2, () => agent.SetDestination(new Vector3(8, 0, -8.5f + Time.time)));
            Check(agent.transform.position.x > -2.5 && agent.State == AgentState.Walking);
        }

        public static void AnAgentIsBlockedAndThenArrives() {
            var scene = new Scene();
            Room();
            WaysmithObstacle wall = At<WaysmithObstacle>(2.5f);
            wall.size = new Vector2(1, 12);
            WaysmithAgent agent = At<WaysmithAgent>(-1.5f, 0.5f);
            agent.blocked.AddListener(() => Debug.Log("blocked"));
            agent.arrived.AddListener(() => Debug.Log("arrived"));
            agent.SetDestination(new Vector3(5.5f, 0.5f, 0));
            scene.Play(3);
            wall.enabled = false;
            scene.Play(4);
            agent.SetDestination(new Vector3(5.5f, 0.5f, 0));
            scene.Play(1);
            Equal(string.Join(" ", Scene.Log), "blocked arrived arrived");
            agent.SetDestination(new Vector3(5.5f, 4.5f, 0));
            scene.Play(0.7);
            IsAt(agent.transform.right, Vector3.up, 0.2);
        }

        public static void AnObstacleMovesTurnsAndLeaves() {
            var scene = new Scene();
            ColliderWorld world = Yard();
            WaysmithObstacle bar = Box<WaysmithObstacle>(new Vector3(0.5f, 0, 0.5f), new Vector3(7, 1, 0.8f));
            bar.transform.rotation = Quaternion.AngleAxis(-45, Vector3.up);
            scene.Play(0.1);
            Equal((world.StepCost(2.5f, 0, 2.5f), world.StepCost(2.5f, 0, -1.5f)), (double.PositiveInfinity, 1));
            Equal(Scene.GizmoOf(bar).Length, 4);
            bar.isRound = true;
            scene.Play(0.1);
            Equal(world.StepCost(2.5f, 0, -1.5f), double.PositiveInfinity);
            bar.transform.position = new Vector3(300, 0, 0);
            scene.Play(0.1);
            Equal((world.StepCost(2.5f, 0, -1.5f), bar.enabled), (1, true));
            bar.transform.position = default;
            bar.transform.localScale = Vector3.one * 1e-4f;
            scene.Play(0.1);
            Check(bar.enabled);
            bar.enabled = false;
            Equal(world.World.Objects().Length, 0);
        }

        public static void AnObstacleReachesInFromBeyondTheMap() {
            foreach (bool isRound in new[] { false, true }) {
                var scene = new Scene();
                ColliderWorld world = Yard();
                Box<WaysmithObstacle>(new Vector3(14, 0, 0), new Vector3(12, 1, 12)).isRound = isRound;
                scene.Play(0.1);
                Equal((world.StepCost(9.5f, 0, 0.5f), world.StepCost(6.5f, 0, 0.5f)), (double.PositiveInfinity, 1));
                Equal(world.StepCost(8.5f, 0, 5.5f) == 1, isRound);
            }
        }

        public static void AConeFacesAlongXIn2D() {
            var scene = new Scene();
            Room().walls[0].SetTile(new Vector3Int(2, 2, 0), Tile);
            WaysmithVision eye = At<WaysmithVision>(0.5f, 0.5f);
            eye.transform.rotation = Quaternion.AngleAxis(60, Vector3.forward);
            Check(eye.CanSee(new Vector3(0.5f, 4, 0)));
            Check(!eye.CanSee(new Vector3(4, 0.5f, 0)) && !eye.CanSee(new Vector3(3.5f, 3.5f, 0)));
            scene.Play(0.1);
            Check(Scene.GizmoOf(eye) is { Length: > 3 } lines && lines.All(line => line.To.y >= 0.499));
        }

        public static void ComponentsOutliveTheirWorldAndRefuseBadSettingsOnce() {
            var scene = new Scene();
            ColliderWorld world = Yard();
            WaysmithAgent agent = At<WaysmithAgent>();
            At<WaysmithObstacle>(5);
            scene.Play(0.1);
            world.enabled = false;
            agent.Stop();
            Check(agent.SetDestination(new Vector3(-2.5f, 0, 0.5f)) && !At<WaysmithVision>().CanSee(Vector3.forward));
            scene.Play(0.1);
            world.enabled = true;
            scene.Play(3);
            Equal((agent.State, world.World.Objects().Length), (AgentState.Arrived, 1));
            Throws<WaysmithException>(() => agent.SetDestination(new Vector3(float.NaN, 0, 0)));
            agent.profile = "nobody";
            Throws<WaysmithException>(() => scene.Play(0.1), "nobody");
            scene.Play(0.1);
            Equal(world.Simulation.Agents().Length, 0);
        }

        public static void AFrameMakesNoGarbage() {
            var scene = new Scene();
            WaysmithWorld world = Room();
            WaysmithAgent agent = At<WaysmithAgent>();
            WaysmithObstacle obstacle = At<WaysmithObstacle>(3, 3);
            WaysmithVision eye = At<WaysmithVision>(-2);
            eye.targets.Add(agent.transform);
            scene.Play(0.1);
            Action frame = new MonoBehaviour[] { world, obstacle, agent, eye }
                .Select(script => Scene.Message(script, "Update")).Aggregate((first, next) => first + next);
            Equal(GarbageOf(() => {
                obstacle.transform.position = -obstacle.transform.position;
                agent.SetDestination(new Vector3(5, 0, 0));
                frame();
            }), 0);
            Equal(eye.Seen.Single(), agent.transform);
        }
    }
}
