using System;

namespace Waysmith {
    /// <summary>
    /// Agents on a world, which answer to each of its edits. The same calls give the same ticks on every
    /// platform.
    /// </summary>
    public sealed class Simulation : Handle {
        /// <summary>How many ticks make a second.</summary>
        public const int TicksPerSecond = Native.WS_TICKS_PER_SECOND;

        internal Simulation(IntPtr native) : base(native) { }

        /// <summary>
        /// Goes on from the bytes of <see cref="Save"/>, in a new world. <paramref name="baked"/> is as
        /// for <see cref="World.Load"/>.
        /// </summary>
        public static Simulation Load(ReadOnlySpan<byte> saved, out World world, World? baked = null) {
            Calls.LoadSimulation(saved, baked, out world, out Simulation simulation);
            return simulation;
        }

        /// <summary>The simulation with its world, and the searches that are under way.</summary>
        public byte[] Save() {
            Calls.SaveSimulation(this, out Blob blob);
            return blob.Take();
        }

        /// <summary>Adds an agent, and gives its id.</summary>
        public ulong Add(AgentSetup setup) {
            ulong agent = 0;
            Add(One.Of(ref setup), One.Of(ref agent));
            return agent;
        }

        /// <summary>Adds an agent for each setup, and gives their ids.</summary>
        public void Add(ReadOnlySpan<AgentSetup> setups, Span<ulong> agents) => Calls.AddAgents(this, setups, agents);

        /// <summary>Gives an agent an order.</summary>
        public void Give(ulong agent, in Order order) => Give(One.Of(ref agent), order);

        /// <summary>Gives one order to all of the agents.</summary>
        public void Give(ReadOnlySpan<ulong> agents, in Order order) => Calls.Order(this, order, agents);

        /// <summary>Runs so many ticks.</summary>
        public TickReport Tick(int ticks = 1) {
            Calls.Tick(this, Call.Natural(ticks, nameof(ticks)), out TickReport report);
            return report;
        }

        /// <summary>
        /// Runs the ticks that are due after a frame of that length, up to 30, and keeps the rest of the time.
        /// </summary>
        public TickReport Advance(double seconds) {
            Calls.Advance(this, seconds, out TickReport report);
            return report;
        }

        /// <summary>Limits each tick by the clock, so that runs no longer repeat. 0 ends that.</summary>
        public void SetTimeBudget(double seconds) => Calls.SetTimeBudget(this, seconds);

        /// <summary>All agents but those that were removed.</summary>
        public ReadOnlySpan<Agent> Agents(ListBuffer<Agent>? buffer = null) => Calls.Agents(this, buffer);

        /// <summary>The agent of an id, as it is now.</summary>
        public Agent Find(ulong id) {
            Agent agent = default;
            Find(One.Of(ref id), One.Of(ref agent));
            return agent;
        }

        /// <summary>Gives the agent of each id.</summary>
        public void Find(ReadOnlySpan<ulong> ids, Span<Agent> agents) => Calls.FindAgents(this, ids, agents);

        /// <summary>An agent's name.</summary>
        public string NameOf(ulong agent) => LabelOf(agent, AgentLabel.Name);

        /// <summary>An agent's team.</summary>
        public string TeamOf(ulong agent) => LabelOf(agent, AgentLabel.Team);

        /// <summary>An agent's profile.</summary>
        public string ProfileOf(ulong agent) => LabelOf(agent, AgentLabel.Profile);

        /// <summary>What is left of an agent's way, from where it stands.</summary>
        public ReadOnlySpan<Waypoint> PathOf(ulong agent, ListBuffer<Waypoint>? buffer = null) =>
            Calls.AgentPath(this, agent, buffer);

        /// <summary>The keys that a player has picked up.</summary>
        public string[] KeysOf(ulong agent) => Call.Lines(Calls.AgentKeys(this, agent, null));

        /// <summary>The unit that a guard saw at its last look, and goes after.</summary>
        public ulong? QuarryOf(ulong guard, ListBuffer<ulong>? buffer = null) {
            ReadOnlySpan<ulong> quarry = Calls.AgentQuarry(this, guard, buffer);
            return quarry.IsEmpty ? (ulong?)null : quarry[0];
        }

        /// <summary>What happened in the last <see cref="Tick"/> or <see cref="Advance"/>.</summary>
        public ReadOnlySpan<AgentEvent> Events(ListBuffer<AgentEvent>? buffer = null) =>
            Calls.AgentEvents(this, buffer);

        /// <summary>Where agents first got nowhere for three seconds, the oldest first.</summary>
        public ReadOnlySpan<StuckMark> StuckMarks(ListBuffer<StuckMark>? buffer = null) =>
            Calls.StuckMarks(this, buffer);

        /// <summary>
        /// The world's objects, with movers where they are now, and chests open once they have been opened.
        /// </summary>
        public ReadOnlySpan<LevelObject> Objects(ListBuffer<LevelObject>? buffer = null) =>
            Calls.SimulationObjects(this, buffer);

        /// <summary>Whom a skill hits among the agents. With <paramref name="dealsDamage"/> it does that too.</summary>
        public ReadOnlySpan<Targeted> Cast(in Aim aim, bool dealsDamage, ListBuffer<Targeted>? buffer = null) =>
            Calls.Cast(this, aim, dealsDamage, buffer);

        /// <summary>
        /// What chests and spawn points have drawn, the oldest first, without the first
        /// <paramref name="skipped"/>.
        /// </summary>
        public ReadOnlySpan<Drop> Drops(int skipped = 0, ListBuffer<Drop>? buffer = null) =>
            Calls.Drops(this, Call.Natural(skipped, nameof(skipped)), buffer);

        /// <summary>The fog of a team which has a scout.</summary>
        public Fog ScoutedFog(string team) {
            Calls.ScoutedFog(this, team, out Fog fog);
            return fog;
        }

        private string LabelOf(ulong agent, AgentLabel label) => Call.Text(Calls.AgentLabel(this, agent, label, null));
    }
}
