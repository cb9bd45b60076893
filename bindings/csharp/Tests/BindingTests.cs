using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Waysmith.Tests.Runner;

namespace Waysmith.Tests {
    /// <summary>That the library is whole, and keeps to what IL2CPP can compile ahead of time.</summary>
    internal static class BindingTests {
        private const BindingFlags Any =
            BindingFlags.Static | BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        private static readonly MethodInfo[] Functions =
            typeof(Native).GetMethods(Any).Where(method => method.IsDefined(typeof(DllImportAttribute))).ToArray();

        private static readonly string Sources = string.Concat(
            Directory.GetFiles(InCheckout("bindings/csharp/Waysmith"), "*.cs").Select(File.ReadAllText));

        private static bool IsBlittable(Type type) {
            if (type.IsPointer) return IsBlittable(type.GetElementType()!);
            if (type.IsPrimitive) return type != typeof(bool) && type != typeof(char);
            return type.IsValueType && type.GetFields(Any).All(field => field.IsStatic || IsBlittable(field.FieldType));
        }

        public static void EachFunctionIsExportedAndHasAPublicUse() {
            Check(Functions.Length > 100);
            foreach (MethodInfo function in Functions) Marshal.Prelink(function);
            Equal(string.Join(" ", Functions.Select(function => function.Name)
                .Where(name => !Regex.IsMatch(Sources, $@"(Calls\.|Native\.ws){name[2..]}\("))), "");
        }

        public static void NothingNeedsMarshallingOrReflection() {
            MethodInfo[] callbacks = typeof(Callbacks).GetMethods(Any)
                .Where(method => method.IsDefined(typeof(MonoPInvokeCallbackAttribute))).ToArray();
            foreach (MethodInfo method in Functions.Concat(callbacks)) {
                Check(IsBlittable(method.ReturnType));
                Check(method.GetParameters().All(own => IsBlittable(own.ParameterType)));
            }
            Delegate[] given = typeof(Callbacks).GetFields(Any).Select(field => field.GetValue(null)).OfType<Delegate>()
                .ToArray();
            Equal(given.Length, Regex.Matches(Sources, "GetFunctionPointerForDelegate").Count);
            Check(given.All(callback => callback.Method.IsStatic && callbacks.Contains(callback.Method)));
            Check(!Regex.IsMatch(Sources, @"Reflection|Activator|\bdynamic\b|PtrToStructure|StructureToPtr"));
        }
    }
}
