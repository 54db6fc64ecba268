// A writer of heft's pose log, version 1. See docs/unity.md. MIT licence.
//
// Give it Unity's own values: left-handed, +Z forward, metres. It writes OpenXR's axes, with a
// decimal point under any culture, and leaves out whatever is not a finite number.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Text;

namespace Heft
{
    public struct LogVector
    {
        public readonly float X, Y, Z;
        public LogVector(float x, float y, float z) { X = x; Y = y; Z = z; }
        internal bool IsSound => Math.Abs(X) <= 1e6f && Math.Abs(Y) <= 1e6f && Math.Abs(Z) <= 1e6f;
#if UNITY_5_3_OR_NEWER
        public static implicit operator LogVector(UnityEngine.Vector3 v) => new LogVector(v.x, v.y, v.z);
#endif
    }

    public struct LogRotation
    {
        public readonly float X, Y, Z, W;
        public LogRotation(float x, float y, float z, float w) { X = x; Y = y; Z = z; W = w; }
        internal bool IsSound => Math.Abs(X * X + Y * Y + Z * Z + W * W - 1) < 0.5f;
#if UNITY_5_3_OR_NEWER
        public static implicit operator LogRotation(UnityEngine.Quaternion q) => new LogRotation(q.x, q.y, q.z, q.w);
#endif
    }

    public enum LogEvent { Recenter, FocusLost, FocusGained }

    /// <summary>The head or a hand. It is untracked in a frame unless Track or Infer is called for that frame.</summary>
    public sealed class LogDevice
    {
        internal bool Tracked, Inferred;
        internal LogVector Position;
        internal LogRotation Rotation;
        internal LogVector? Velocity, Spin, Thrown;
        internal double? ThrownAt;
        internal float Grip, Trigger;

        /// <summary>Gives its pose, and its own velocity and spin (rad/s) if it has them, in the play space.</summary>
        public void Track(LogVector position, LogRotation rotation, LogVector? velocity = null, LogVector? spin = null)
        {
            Tracked = position.IsSound && rotation.IsSound;
            Inferred = false;
            Position = position;
            Rotation = rotation;
            Velocity = velocity;
            Spin = spin;
        }

        /// <summary>Is Track for a pose that the runtime has worked out and not measured, as it does behind the head.</summary>
        public void Infer(LogVector position, LogRotation rotation, LogVector? velocity = null, LogVector? spin = null)
        {
            Track(position, rotation, velocity, spin);
            Inferred = true;
        }

        /// <summary>Gives a hand's buttons, from 0 to 1. They keep their values until the next call.</summary>
        public void Press(float grip, float trigger = 0)
        {
            if (!float.IsNaN(grip)) Grip = Math.Max(0, Math.Min(grip, 1));
            if (!float.IsNaN(trigger)) Trigger = Math.Max(0, Math.Min(trigger, 1));
        }

        /// <summary>Notes the velocity, in the world, that the game gave what this hand has just thrown.</summary>
        public void Threw(LogVector velocity)
        {
            Thrown = velocity;
            ThrownAt = null;
        }
    }

    public sealed class PoseLogWriter : IDisposable
    {
        const double ThrowWait = 0.1; // s for which a throw's velocity waits for its hand to be tracked
        static readonly string[] EventNames = { "recenter", "focus_lost", "focus_gained" };

        public readonly LogDevice Head = new LogDevice(), Left = new LogDevice(), Right = new LogDevice();

        readonly TextWriter output;
        readonly StringBuilder line = new StringBuilder();
        readonly LogDevice origin = new LogDevice();
        readonly Queue<LogEvent> events = new Queue<LogEvent>();
        string trial;
        double lastTime = double.NegativeInfinity, flushedAt = double.NegativeInfinity;

        /// <summary>Starts a new file. One that exists is not replaced: that is an IOException.</summary>
        public PoseLogWriter(string path, string device)
            : this(new StreamWriter(new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.Read), new UTF8Encoding(false)), device) { }

        /// <summary>Starts a log in a writer, which Dispose closes. The device is the headset's name.</summary>
        public PoseLogWriter(TextWriter output, string device)
        {
            this.output = output;
            line.Append("{\"heft_log\":1");
            AppendText("device", device);
            EndLine();
        }

        /// <summary>Places the play space in the world, from the next frame on. Without this, poses are in the world.</summary>
        public void SetOrigin(LogVector position, LogRotation rotation) => origin.Track(position, rotation);

        /// <summary>Names the trial, from the next frame on.</summary>
        public void SetTrial(string name) { trial = name; }

        /// <summary>Notes an event for the next frame. A frame has one, so any more wait their turn.</summary>
        public void Note(LogEvent what) => events.Enqueue(what);

        /// <summary>Writes a frame, at a time in seconds. It returns false, and writes none, unless that is later than the last.</summary>
        public bool WriteFrame(double time)
        {
            bool isLater = time > lastTime && !double.IsInfinity(time);
            if (isLater)
            {
                lastTime = time;
                line.Append("{\"t\":").Append(time.ToString("R", CultureInfo.InvariantCulture));
                AppendDevice("head", Head, false);
                AppendDevice("left", Left, true);
                AppendDevice("right", Right, true);
                AppendDevice("origin", origin, false);
                if (events.Count > 0) AppendText("event", EventNames[(int)events.Dequeue()]);
                AppendText("trial", trial);
                EndLine();
                trial = null;
                origin.Tracked = false;
                if (time - flushedAt >= 1) // A game is often ended without warning.
                {
                    output.Flush();
                    flushedAt = time;
                }
            }
            Head.Tracked = Left.Tracked = Right.Tracked = false;
            return isLater;
        }

        public void Dispose() => output.Dispose();

        // Mirroring Z negates that axis of a vector, and the other two axes of a rotation or a spin.
        void AppendDevice(string name, LogDevice d, bool isHand)
        {
            d.ThrownAt = d.ThrownAt ?? lastTime;
            if (!d.Tracked) return;
            line.Append(",\"").Append(name).Append("\":{\"rotation\":[");
            Append(-d.Rotation.X, ',');
            Append(-d.Rotation.Y, ',');
            Append(d.Rotation.Z, ',');
            Append(d.Rotation.W, ']');
            AppendVector("position", d.Position, 1);
            if (d.Inferred) line.Append(",\"inferred\":true");
            AppendVector("velocity", d.Velocity, 1);
            AppendVector("spin", d.Spin, -1);
            if (isHand)
            {
                if (lastTime - d.ThrownAt <= ThrowWait) AppendVector("throw_velocity", d.Thrown, 1);
                line.Append(",\"grip\":");
                Append(d.Grip, ',');
                line.Append("\"trigger\":");
                Append(d.Trigger, '}');
                d.Thrown = null;
            }
            else line.Append('}');
        }

        void AppendVector(string key, LogVector? vector, float sign)
        {
            if (!vector.HasValue || !vector.Value.IsSound) return;
            line.Append(",\"").Append(key).Append("\":[");
            Append(sign * vector.Value.X, ',');
            Append(sign * vector.Value.Y, ',');
            Append(-sign * vector.Value.Z, ']');
        }

        void Append(float number, char then) => line.Append(number.ToString("G9", CultureInfo.InvariantCulture)).Append(then);

        void AppendText(string key, string text)
        {
            const int longest = 80; // This many characters always fit into heft's limit of 256 bytes.
            if (string.IsNullOrEmpty(text)) return;
            int length = text.Length <= longest ? text.Length : char.IsHighSurrogate(text[longest - 1]) ? longest - 1 : longest;
            line.Append(",\"").Append(key).Append("\":\"");
            foreach (char c in text.Substring(0, length))
            {
                if (c >= ' ' && c <= '~' && c != '"' && c != '\\') line.Append(c);
                else line.Append("\\u").Append(((int)c).ToString("x4", CultureInfo.InvariantCulture));
            }
            line.Append('"');
        }

        void EndLine()
        {
            string text = line.Append("}\n").ToString();
            line.Length = 0;
            output.Write(text);
        }
    }
}
