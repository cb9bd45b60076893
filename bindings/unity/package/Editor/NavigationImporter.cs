using System;
using System.IO;
using UnityEditor.AssetImporters;

namespace Waysmith.Unity {
    /// <summary>
    /// Makes a <see cref="NavigationAsset"/> of each <c>.wsnav</c> file, and again when it is exported anew.
    /// </summary>
    [ScriptedImporter(1, "wsnav")]
    public sealed class NavigationImporter : ScriptedImporter {
        public override void OnImportAsset(AssetImportContext ctx) {
            NavigationAsset asset = NavigationAsset.From(File.ReadAllBytes(ctx.assetPath));
            // Even a damaged file keeps its asset, so that scenes do not lose their references.
            ctx.AddObjectToAsset("navigation", asset);
            ctx.SetMainObject(asset);
            try {
                asset.Open().Dispose();
            } catch (WaysmithException refusal) {
                ctx.LogImportError($"{ctx.assetPath}: {refusal.Message}");
            } catch (DllNotFoundException) {
                // In a project's first import, the plugin may come after this file. It is checked when opened.
            }
        }
    }
}
