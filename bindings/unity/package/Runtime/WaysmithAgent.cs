using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Events;

namespace Waysmith.Unity {
    /// <summary>Walks this object to a destination, round walls, obstacles and other agents.</summary>
    [AddComponentMenu("Waysmith/Agent"), DefaultExecutionOrder(-80), DisallowMultipleComponent]
    public sealed class WaysmithAgent : WorldMember {
        [Tooltip("Units a second, on plain ground.")]
        [Min(0.1f)] public float speed = 3.5f;

        [Tooltip("From 0.05 to 4 cells.")]
        [Min(0.01f)] public float radius = 0.3f;

        [Tooltip("One of the world's profiles, or empty for the default.")]
        public string profile = "";

        [Tooltip("How far above the ground this object's origin is.")]
        public float baseOffset;

        [Tooltip("Whether it turns to face the way that it walks.")]
        public bool turns = true;

        public UnityEvent arrived = new();

        [Tooltip("It has gone as near as it can. It goes on when a way opens.")]
        public UnityEvent blocked = new();

        private readonly ListBuffer<Waypoint> way = new();
        private Simulation? simulation;
        private (float Speed, float Radius, string Profile) given;
        private AgentState announced;

        /// <summary>Whether it is in a world. It waits for that while it is off the map.</summary>
        public bool IsOnMap => simulation is { IsClosed: false };

        /// <summary>Its id in the world's simulation, while it is on the map.</summary>
        public ulong Id { get; private set; }

        public AgentState State { get; private set; }

        public Vector3 Velocity { get; private set; }

        /// <summary>Where it is going, until it arrives or is stopped.</summary>
        public Vector3? Destination { get; private set; }

        /// <summary>Sends it to the cell of a place. One that is not yet in a world goes once it is.</summary>
        /// <returns>False if the place is off the map. It then goes on as before.</returns>
        public bool SetDestination(Vector3 place) {
            WaysmithWorld? home = Home;
            if (home != null && home.ToCell(place).X < 0) return false;
            // A chaser calls this in every frame, and keeps its path while the cell is the same.
            bool isNew = home != null && (Destination is not { } old || home.ToCell(old) != home.ToCell(place));
            Destination = place;
            if (isNew && simulation == home!.Simulation) SetOut(home, place);
            return true;
        }

        public void Stop() {
            Destination = null;
            State = AgentState.Idle;
            if (IsOnMap) simulation!.Give(Id, Order.Halt);
        }

        /// <summary>Puts it on the ground at a place at once. It keeps its destination.</summary>
        public void Warp(Vector3 place) {
            Leave();
            transform.position = Home is { } home ? place + home.Up * baseOffset : place;
        }

        /// <summary>Fills the list with what is left of its way.</summary>
        public void GetPath(List<Vector3> corners) {
            corners.Clear();
            if (Home is { } home && simulation == home.Simulation) home.ToScene(simulation.PathOf(Id, way), corners);
        }

        private protected override void Follow(WaysmithWorld? home) {
            if (home == null || simulation != home.Simulation || radius != given.Radius) Leave();
            if (home == null || (simulation == null && !Join(home))) return;
            if (speed != given.Speed) simulation!.Give(Id, Order.SetSpeed(speed / home.CellSize));
            if (profile != given.Profile) simulation!.Give(Id, Order.SetProfile(profile));
            given = (speed, radius, profile);

            Agent agent = simulation!.Find(Id);
            State = agent.State;
            Velocity = home.Frame.DirectionToScene(agent.WorldVelocity);
            transform.position = home.Frame.ToScene(agent.Place) + home.Up * baseOffset;
            if (!turns || State != AgentState.Walking) return;
            Vector3 forward = home.Frame.DirectionToScene(agent.Forward);
            transform.rotation = home.Is2D
                ? Quaternion.AngleAxis(MathF.Atan2(forward.y, forward.x) * Mathf.Rad2Deg, Vector3.forward)
                : Quaternion.LookRotation(forward, home.Up);
        }

        private protected override void Announce() {
            if (State == announced) return;
            announced = State;
            if (State == AgentState.CutOff) blocked.Invoke();
            if (announced != AgentState.Arrived || Destination == null) return;
            Destination = null;
            arrived.Invoke();
        }

        private void OnDisable() => Leave();

        private void OnDrawGizmosSelected() {
            Gizmos.color = WorldGizmos.Way;
            Gizmos.DrawWireSphere(transform.position, radius);
            var corners = new List<Vector3>();
            if (IsOnMap) GetPath(corners);
            for (int i = 1; i < corners.Count; ++i) Gizmos.DrawLine(corners[i - 1], corners[i]);
        }

        private bool Join(WaysmithWorld home) {
            Vector3 feet = transform.position - home.Up * baseOffset;
            if (home.ToCell(feet).X < 0) return false;
            Id = home.Simulation.Add(new AgentSetup {
                At = home.ToPosition(feet), Radius = radius / home.CellSize, Speed = speed / home.CellSize,
                Profile = profile, Name = name
            });
            simulation = home.Simulation;
            given = (speed, radius, profile);
            if (Destination is { } place && home.ToCell(place).X >= 0) SetOut(home, place);
            return true;
        }

        private void SetOut(WaysmithWorld home, Vector3 place) {
            simulation!.Give(Id, Order.Go(home.ToCell(place)));
            State = announced = AgentState.Waiting;
        }

        private void Leave() {
            if (IsOnMap) simulation!.Give(Id, Order.Remove);
            simulation = null;
            State = AgentState.Idle;
            Velocity = Vector3.zero;
        }
    }
}
