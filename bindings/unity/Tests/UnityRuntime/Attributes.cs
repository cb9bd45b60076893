#pragma warning disable CA1018, CA1710 // These have Unity's own names.
using System;

namespace UnityEngine {
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class PreferBinarySerialization : Attribute { }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
    public sealed class SerializeField : Attribute { }
    public sealed class TextAreaAttribute : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }

    public sealed class DefaultExecutionOrder : Attribute {
        public DefaultExecutionOrder(int order) => this.order = order;
        public int order { get; }
    }
}
