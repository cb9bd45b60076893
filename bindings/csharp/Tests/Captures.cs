using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;

namespace Waysmith.Tests {
    internal static class Captures {
        /// <summary>An editor's block that paints 3,6 with the first terrain, in version 1 of the format.</summary>
        internal static readonly byte[] Paint = Convert.FromHexString("05000000010003060053e833431076f08f");

        internal static bool Holds(byte[] capture, string label) {
            Runner.Equal(Encoding.ASCII.GetString(capture, 0, 4), "WSCP");
            return capture.AsSpan().IndexOf(Encoding.UTF8.GetBytes(label)) >= 0;
        }

        internal static void InFolder(Action<string> work) {
            DirectoryInfo folder = Directory.CreateTempSubdirectory();
            try {
                work(folder.FullName);
            } finally {
                folder.Delete(recursive: true);
            }
        }

        /// <summary>Greets a game as an editor does.</summary>
        internal static TcpClient Attach(string address, string token) {
            var editor = new TcpClient(AddressFamily.InterNetwork);
            editor.Connect(IPEndPoint.Parse(address));
            editor.Client.Send(Encoding.ASCII.GetBytes($"WSAT\u0001\0\0\0{token}".PadRight(72, '\0')));
            return editor;
        }

        internal static void Until(Func<bool> afterAFrame) => Runner.Check(SpinWait.SpinUntil(afterAFrame, 20_000));
    }
}
