// heft's throw estimator. It follows the Go package grip step for step, and the reasons for its
// constants are given there. See docs/unity.md. MIT licence.
//
// All is in world axes, metres, seconds and radians. It works in Unity's left-handed axes as they
// are: spins then turn as Rigidbody.angularVelocity does. Nothing allocates after construction.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Heft
{
    public struct Vec
    {
        public readonly double X, Y, Z;
        public Vec(double x, double y, double z) { X = x; Y = y; Z = z; }
        public static Vec operator +(Vec a, Vec b) => new Vec(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
        public static Vec operator -(Vec a, Vec b) => new Vec(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
        public static Vec operator *(Vec a, double s) => new Vec(a.X * s, a.Y * s, a.Z * s);
        public double Dot(Vec b) => X * b.X + Y * b.Y + Z * b.Z;
        public Vec Cross(Vec b) => new Vec(Y * b.Z - Z * b.Y, Z * b.X - X * b.Z, X * b.Y - Y * b.X);
        public double Square => Dot(this);
        public double Length => Math.Sqrt(Square);
        public bool IsFinite => X * 0 + Y * 0 + Z * 0 == 0;
        public Vec Lerp(Vec to, double part) => this + (to - this) * part;
        public Vec AtMost(double length) => Square > length * length ? this * (length / Length) : this;
#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec(UnityEngine.Vector3 v) => new Vec(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec v) => new UnityEngine.Vector3((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    public struct Rot
    {
        public readonly Vec Axis;
        public readonly double W;
        public Rot(double x, double y, double z, double w) : this(new Vec(x, y, z), w) { }
        Rot(Vec axis, double w) { Axis = axis; W = w; }
        public static Rot operator *(Rot a, Rot b) => new Rot(b.Axis * a.W + a.Axis * b.W + a.Axis.Cross(b.Axis), a.W * b.W - a.Axis.Dot(b.Axis));
        public static Vec operator *(Rot q, Vec v) { Vec t = q.Axis.Cross(v) * 2; return v + t * q.W + q.Axis.Cross(t); }
        public Rot Inverse => new Rot(Axis * -1, W);
        public Rot Unit { get { double size = Math.Sqrt(Axis.Square + W * W); return size == 0 ? new Rot(0, 0, 0, 1) : new Rot(Axis * (1 / size), W / size); } }

        /// <summary>The axis times the angle of the shortest turn to another rotation.</summary>
        public Vec TurnTo(Rot to)
        {
            Rot q = to * Inverse;
            double sin = q.Axis.Length;
            return sin == 0 ? new Vec() : q.Axis * ((q.W < 0 ? -2 : 2) * Math.Atan2(sin, Math.Abs(q.W)) / sin);
        }

        public Rot Turned(Vec turn)
        {
            double angle = turn.Length;
            return angle == 0 ? this : new Rot(turn * (Math.Sin(angle / 2) / angle), Math.Cos(angle / 2)) * this;
        }
#if UNITY_5_3_OR_NEWER
        public static implicit operator Rot(UnityEngine.Quaternion q) => new Rot(q.x, q.y, q.z, q.w);
#endif
    }

    // HandMotion is a velocity in m/s, and a spin in rad/s.
    struct HandMotion
    {
        public readonly Vec Velocity, Spin;
        public HandMotion(Vec velocity, Vec spin) { Velocity = velocity; Spin = spin; }
        public HandMotion Lerp(HandMotion to, double part) => new HandMotion(Velocity.Lerp(to.Velocity, part), Spin.Lerp(to.Spin, part));
    }

    /// <summary>The start of a flight. Only a release lead makes Centre differ from the one given.</summary>
    public struct Launch { public Vec Centre, Velocity, Spin; }

    /// <summary>A throw's settings, as `heft tune` writes them. A new one adds nothing to the estimate.</summary>
    public sealed class ThrowProfile
    {
        internal string Rule = "heft";
        internal double Shipped = 1, Gain = 1, Lead, AimAssist, AimDegrees = 15, GripOpens = 0.6;
        readonly List<double> speeds = new List<double>(), gains = new List<double>();

        /// <summary>Whether a hand is closed now, from its grip's value and whether it was closed before.</summary>
        public bool IsClosed(double grip, bool wasClosed) => wasClosed ? !(grip <= GripOpens) : grip >= Math.Max(0.8, Math.Min(GripOpens + 0.05, 1));

        /// <summary>Reads a profile's JSON. A FormatException names the line and the cause of any fault.</summary>
        public static ThrowProfile Parse(string json)
        {
            var p = new ThrowProfile();
            var input = new Tokens(json);
            var seen = new HashSet<string>();
            input.Each("{", "}", () =>
            {
                string key = input.Text();
                input.Need(seen.Add(key), key + " is given twice");
                input.Take(":");
                switch (key)
                {
                    case "heft_profile": input.Number("the profile's version", 1, 1); break;
                    case "description": input.Text(); break;
                    case "estimator": p.ReadEstimator(input); break;
                    case "gain": p.Gain = input.Number(key, 0.1, 10); break;
                    case "gain_curve": input.Each("[", "]", () => p.ReadPoint(input)); break;
                    case "release_lead": p.Lead = input.Number(key, 0, 0.15); break;
                    case "aim_assist": p.AimAssist = input.Number(key, 0, 1); break;
                    case "aim_degrees": p.AimDegrees = input.Number(key, 0.1, 60); break;
                    case "grip_opens": p.GripOpens = input.Number(key, 0.01, 0.95); break;
                    default: input.Need(false, "unknown key " + key); break;
                }
            });
            input.Take("");
            input.Need(seen.Contains("heft_profile"), "this is no throw profile: it needs the key heft_profile");
            return p;
        }

        void ReadEstimator(Tokens input)
        {
            string name = input.Text();
            input.Need(Regex.IsMatch(name, "^(heft|runtime|vrexpansion|godot|ultimatexr|meta|(unity|steamvr|steamvr-advanced|steamvr-short)(-shipped)?)$"), "there is no estimator named " + name);
            Rule = name.Replace("-shipped", "");
            Shipped = Rule == name ? 1 : Rule == "unity" ? 1.5 : 1.1;
        }

        void ReadPoint(Tokens input)
        {
            input.Take("[");
            double speed = input.Number("a speed of the gain curve", 0, 25);
            input.Need(speeds.Count == 0 || speeds.Count < 16 && speed > speeds[speeds.Count - 1], "the gain curve has at most 16 points, whose speeds must rise");
            input.Take(",");
            speeds.Add(speed);
            gains.Add(input.Number("a gain of the gain curve", 0.1, 10));
            input.Take("]");
        }

        internal double GainAt(double speed)
        {
            int i = 0;
            while (i < speeds.Count && speed >= speeds[i]) i++;
            double curve = speeds.Count == 0 ? 1 : gains[Math.Max(i - 1, 0)];
            if (i > 0 && i < speeds.Count) curve += (gains[i] - curve) * (speed - speeds[i - 1]) / (speeds[i] - speeds[i - 1]);
            return Shipped * Gain * curve;
        }

        // Tokens reads as much of JSON as a profile has. The token "" is the end.
        sealed class Tokens
        {
            readonly string source;
            Match next;
            int at;
            public Tokens(string json) { source = json ?? ""; next = Regex.Match(source, @"""(?:[^""\\]|\\.)*""|[-+.\w]+|[^\s\uFEFF]"); }
            string Next() { string token = next.Value; at = next.Success ? next.Index : source.Length; next = next.NextMatch(); return token; }
            public void Take(string token) => Need(Next() == token, "expected " + (token == "" ? "the end" : token) + ", as in JSON");
            public string Text() { string token = Next(); Need(token.Length > 1 && token[0] == '"', "expected text in quotes"); return token.Substring(1, token.Length - 2); }

            public void Need(bool ok, string cause)
            {
                if (!ok) throw new FormatException("throw profile, line " + source.Substring(0, at).Split('\n').Length + ": " + cause);
            }

            public double Number(string what, double low, double high)
            {
                double value;
                bool ok = double.TryParse(Next(), NumberStyles.Float, CultureInfo.InvariantCulture, out value) && value >= low && value <= high;
                Need(ok, string.Format(CultureInfo.InvariantCulture, low == high ? "{0} must be {1}" : "{0} must be a number from {1} to {2}", what, low, high));
                return value;
            }

            public void Each(string open, string close, Action item)
            {
                Take(open);
                if (next.Value != close) for (item(); next.Value == ","; item()) Next();
                Take(close);
            }
        }
    }

    /// <summary>One hand's latest samples, and the throw that they give. Keep one for each hand.</summary>
    public sealed class ThrowEstimator
    {
        const int Capacity = 32;
        const double MaxSpeed = 25, MaxSpin = 20 * Math.PI, ThrowSpeed = 0.5, Instant = 1e-9, Lever = 0.1;

        struct Sample { public double Time; public Vec Position; public Rot Rotation; public Vec? Velocity, Spin; }

        readonly ThrowProfile profile;
        readonly Sample[] samples = new Sample[Capacity]; // the newest first
        readonly HandMotion[] pairs = new HandMotion[45];
        readonly double[] times = new double[Capacity];
        readonly Series series = new Series();
        int count;

        public ThrowEstimator(ThrowProfile profile = null) { this.profile = profile ?? new ThrowProfile(); }

        /// <summary>Adds a tracked frame, at a time that was never a float, with the device's own figures if it has any. One that is not finite, or no later than the last, is ignored.</summary>
        public void Add(double time, Vec position, Rot rotation, Vec? velocity = null, Vec? spin = null)
        {
            Vec all = position + rotation.Axis + (velocity ?? new Vec()) + (spin ?? new Vec()) + new Vec(time, rotation.W, 0);
            if (!all.IsFinite || count > 0 && time <= samples[0].Time) return;
            if (count < 2 || time - samples[1].Time >= 0.008 - Instant) // above 250 Hz, the older samples are thinned
            {
                Array.Copy(samples, 0, samples, 1, Capacity - 1);
                count = Math.Min(count + 1, Capacity);
            }
            samples[0] = new Sample { Time = time, Position = position, Rotation = rotation.Unit, Velocity = velocity, Spin = spin };
        }

        /// <summary>Forgets all samples. Call it when tracking is lost or jumps.</summary>
        public void Reset() { count = 0; }

        /// <summary>Moves the samples along with a play space that teleports or snap-turns, which adds no velocity.</summary>
        public void Carry(Vec fromPosition, Rot fromRotation, Vec toPosition, Rot toRotation)
        {
            Rot turn = (toRotation * fromRotation.Inverse).Unit;
            for (int i = 0; i < count; i++)
            {
                Sample s = samples[i];
                s.Position = toPosition + turn * (s.Position - fromPosition);
                s.Rotation = turn * s.Rotation;
                if (s.Velocity.HasValue) s.Velocity = turn * s.Velocity.Value;
                if (s.Spin.HasValue) s.Spin = turn * s.Spin.Value;
                samples[i] = s;
            }
        }

        /// <summary>The flight of a body whose centre of mass is at a place now, if the hand opens at its newest sample. Targets are for aim assist.</summary>
        public Launch Throw(Vec centre, Vec gravity, IList<Vec> targets = null)
        {
            if (count < 2) return new Launch { Centre = centre };

            double part;
            int age = Locate(profile.Lead, out part);
            double now = samples[0].Time;
            Sample newer = samples[age], older = samples[age + 1];
            double lead = now - newer.Time + part * (newer.Time - older.Time);

            HandMotion hand = part > 0 ? Estimate(age).Lerp(Estimate(age + 1), part) : Estimate(age);
            if (!(hand.Velocity + hand.Spin).IsFinite) hand = new HandMotion();
            Rot turn = newer.Rotation.Turned(newer.Rotation.TurnTo(older.Rotation) * part) * samples[0].Rotation.Inverse;
            Vec offset = turn * (centre - samples[0].Position), spin = hand.Spin.AtMost(MaxSpin);
            Vec velocity = (hand.Velocity + spin.Cross(offset)).AtMost(MaxSpeed);
            if (velocity.Length >= ThrowSpeed - Instant)
            {
                velocity *= profile.GainAt(velocity.Length);
                if (lead > 0) centre = newer.Position.Lerp(older.Position, part) + offset + (velocity.AtMost(MaxSpeed) + gravity * (lead / 2)) * lead;
                velocity = Assist(velocity + gravity * lead, centre, gravity, targets);
            }
            return new Launch { Centre = centre, Velocity = velocity.AtMost(MaxSpeed), Spin = spin };
        }

        Vec Assist(Vec velocity, Vec from, Vec gravity, IList<Vec> targets)
        {
            double reach = velocity.Length * Math.Sin(profile.AimDegrees * Math.PI / 180), least = reach;
            Vec best = velocity;
            for (int i = 0; profile.AimAssist > 0 && targets != null && i < targets.Count; i++)
            {
                Vec hit = NearestHit(velocity, targets[i] - from, gravity);
                double miss = (hit - velocity).Length;
                if (miss < least) { best = velocity.Lerp(hit, profile.AimAssist * Math.Min(1, 2 * (reach - miss) / reach)); least = miss; }
            }
            return best;
        }

        static Vec Needed(Vec way, Vec gravity, double seconds) => way * (1 / seconds) - gravity * (seconds / 2);

        static Vec NearestHit(Vec velocity, Vec way, Vec gravity)
        {
            double seconds = 0.01, least = double.PositiveInfinity;
            for (double t = seconds; t < 20; t *= 1.1)
            {
                double miss = (Needed(way, gravity, t) - velocity).Square;
                if (miss < least) { seconds = t; least = miss; }
            }
            double low = seconds / 1.1, high = seconds * 1.1;
            for (int i = 0; i < 8; i++)
            {
                Vec slope = way * (-1 / (seconds * seconds)) - gravity * 0.5;
                if (slope.Square > 0) seconds = Series.Clamp(seconds + (velocity - Needed(way, gravity, seconds)).Dot(slope) / slope.Square, low, high);
            }
            return Needed(way, gravity, seconds);
        }

        // The moment some seconds before the newest sample is a part of the way back from the sample of the age returned.
        int Locate(double seconds, out double part)
        {
            int age = 0;
            double now = samples[0].Time;
            while (seconds > 0 && age + 2 < count && seconds >= now - samples[age + 1].Time - Instant) age++;
            part = age + 2 < count ? Math.Max(0, (seconds - (now - samples[age].Time)) / (samples[age].Time - samples[age + 1].Time)) : 0;
            return age;
        }

        // All rules but heft's are re-implementations of another toolkit's.
        HandMotion Estimate(int age)
        {
            int steps = count - 1 - age;
            switch (profile.Rule)
            {
                case "heft": return Own(age);
                case "vrexpansion": return Between(age, age + 1);
                case "godot": return MeanOverTime(age, Math.Min(steps, 5));
                case "ultimatexr": return Mean(age, StepsWithin(age, 0.15));
                case "unity": return Mean(age, Math.Min(StepsWithin(age, 0.25) + 1, Math.Min(steps, 20)));
                case "steamvr": return RuntimeBefore(age, 0.011);
                case "steamvr-short": return new HandMotion(Mean(age, Math.Min(steps, 5)).Velocity, Mean(age, Math.Min(steps, 11)).Spin);
                case "steamvr-advanced": return RuntimePeak(age, Math.Min(steps + 1, 10));
                case "meta": return Consensus(age, Math.Min(steps + 1, 10));
                default: return Runtime(age);
            }
        }

        HandMotion Between(int newer, int older)
        {
            Sample from = samples[older], to = samples[newer];
            double rate = 1 / (to.Time - from.Time);
            return new HandMotion((to.Position - from.Position) * rate, from.Rotation.TurnTo(to.Rotation) * rate);
        }

        int StepsWithin(int age, double seconds)
        {
            int steps = 1;
            while (age + steps + 1 < count && samples[age].Time - samples[age + steps].Time <= seconds + Instant) steps++;
            return steps;
        }

        HandMotion Mean(int age, int steps)
        {
            HandMotion m = Between(age, age + 1);
            for (int n = 1; n < steps; n++) m = m.Lerp(Between(age + n, age + n + 1), 1.0 / (n + 1));
            return m;
        }

        HandMotion MeanOverTime(int age, int steps)
        {
            HandMotion m = Between(age, age + 1);
            for (int n = age + 1; n < age + steps; n++)
                m = m.Lerp(Between(n, n + 1), (samples[n].Time - samples[n + 1].Time) / (samples[age].Time - samples[n + 1].Time));
            return m;
        }

        // The runtime's own figures. Where Add was given none, the slope of the poses stands in.
        HandMotion Runtime(int age)
        {
            HandMotion slope = ThreePointSlope(age);
            return new HandMotion(samples[age].Velocity ?? slope.Velocity, samples[age].Spin ?? slope.Spin);
        }

        HandMotion ThreePointSlope(int age)
        {
            if (count < 3) return Between(0, 1);
            int middle = Math.Min(Math.Max(age, 1), count - 2);
            double now = samples[age].Time, first = samples[middle + 1].Time;
            double part = ((now - first) + (now - samples[middle].Time)) / (samples[middle - 1].Time - first);
            return Between(middle, middle + 1).Lerp(Between(middle - 1, middle), part);
        }

        HandMotion RuntimeBefore(int age, double seconds)
        {
            double part;
            int newer = Locate(samples[0].Time - samples[age].Time + seconds, out part);
            return Runtime(newer).Lerp(Runtime(newer + 1), part);
        }

        HandMotion RuntimePeak(int age, int frames)
        {
            int peak = age;
            for (int n = age + 1; n < age + frames; n++) if (Runtime(n).Velocity.Square > Runtime(peak).Velocity.Square) peak = n;
            return Runtime(peak).Lerp(Runtime(Math.Min(peak + 1, count - 1)), 0.5);
        }

        HandMotion Consensus(int age, int poses)
        {
            int total = 0;
            var mean = new HandMotion();
            for (int newer = 0; newer < poses; newer++)
                for (int older = newer + 1; older < poses; older++)
                {
                    pairs[total] = Between(age + newer, age + older);
                    mean = mean.Lerp(pairs[total], 1.0 / (total + 1));
                    total++;
                }
            var best = new HandMotion();
            double least = double.PositiveInfinity;
            for (int i = 0; i < total; i++)
            {
                double square = (pairs[i].Velocity - mean.Velocity).Square;
                if (square < least) { best = pairs[i]; least = square; }
            }
            return best;
        }

        HandMotion Own(int first)
        {
            for (int i = first; i < count; i++) times[i - first] = samples[i].Time - samples[first].Time;
            Series s = series;
            if (!s.SetClock(times, count - first)) return new HandMotion();
            for (int i = 0; i < s.Count; i++) { s.Value[i] = samples[first + i].Position - samples[first].Position; s.Claim[i] = samples[first + i].Velocity; }
            Vec velocity = s.Rate(s.Snap());

            // Turns are summed step by step, as the way of a point on a lever.
            s.Count = Math.Min(s.Count, 12);
            for (int i = 1; i < s.Count; i++) s.Value[i] = s.Value[i - 1] + samples[first + i - 1].Rotation.TurnTo(samples[first + i].Rotation) * Lever;
            for (int i = 0; i < s.Count; i++) s.Claim[i] = samples[first + i].Spin * Lever;
            return new HandMotion(velocity, s.Rate(s.Variance()) * (1 / Lever));
        }
    }

    // Series is a path to be differentiated, from its newest point back.
    sealed class Series
    {
        const int Window = 16, Unstuck = -1;
        const double Rounding = 5e-7, White = 0.002 * 0.002, Most = 0.003 * 0.003, Gate = 60;

        public int Count;
        public readonly Vec[] Value = new Vec[Window];
        public readonly Vec?[] Claim = new Vec?[Window]; // the device's own rates
        readonly double[] grid = new double[Window], squares = new double[Window];
        readonly Vec[] asLogged = new Vec[Window], onGrid = new Vec[Window];
        double[] time;
        double offGrid;

        public static double Clamp(double x, double low, double high) => x < low ? low : x > high ? high : x;
        Vec Chord(int age) => (Value[age] - Value[age + 1]) * (1 / (time[age] - time[age + 1]));
        int Oldest => Math.Min(Count, Math.Max(10, Count - 4)) - 1;

        // SetClock ends the times at the latest long gap, and finds the steady beat that is nearest to them.
        public bool SetClock(double[] times, int count)
        {
            time = times;
            double sum = 0, steps = 0, tooLong = -1.5 * time[count - 1] / (count - 1);
            for (int i = 1; i < count; i++) if (time[i - 1] - time[i] <= tooLong) { sum += time[i - 1] - time[i]; steps++; }
            double period = sum / steps, frame = 0, late = 0, sumN = 0, sumT = 0, sumNN = 0, sumNT = 0;
            for (int i = 1; i < count; i++)
            {
                if (time[i - 1] - time[i] > Math.Max(0.1, 3 * period)) { count = i; break; }
                late += time[i - 1] - time[i] - period;
                double dropped = late > 0.6 * period ? Math.Floor(late / period + 0.4) : 0;
                frame -= 1 + dropped;
                late = (late - dropped * period) / 2;
                if (i < Window) grid[i] = frame;
                sumN += frame; sumT += time[i]; sumNN += frame * frame; sumNT += frame * time[i];
            }
            period = (count * sumNT - sumN * sumT) / (count * sumNN - sumN * sumN);
            Count = Math.Min(count, Window);
            offGrid = 0;
            for (int i = 1; i < Count; i++) { grid[i] *= period; offGrid += Math.Abs(grid[i] - time[i]); }
            return count > 1;
        }

        // Snap moves the times towards the beat, as far as that makes the path smoother, and returns its variance.
        public double Snap()
        {
            double variance = Variance(), along = 0, size = 0;
            if (Count < 7 || offGrid < 1e-9 || Chord(0).Square * offGrid * offGrid < variance) return variance;
            Measure(grid, onGrid);
            for (int i = 0; i < Count - 4; i++)
            {
                Vec change = asLogged[i] - onGrid[i];
                double weight = 1 / (asLogged[i].Square + onGrid[i].Square + 2 * variance + Rounding * Rounding);
                along += weight * asLogged[i].Dot(change);
                size += weight * change.Square;
            }
            double part = size > 0 ? Clamp(0.5 + 1.6 * (along / size - 0.5), 0, 1) : 0;
            for (int i = 0; i < Count; i++) grid[i] = time[i] + (grid[i] - time[i]) * part;
            if (part == 0 || 2 * along - size < 1.5 && Filter(grid, Oldest, 0, variance).Surprise + 1 >= Filter(time, Oldest, 0, variance).Surprise) return variance;
            time = grid;
            for (int i = 0; i < Count - 4; i++) asLogged[i] = asLogged[i].Lerp(onGrid[i], part);
            return Median(asLogged);
        }

        // Measure gives the fourth divided differences, scaled to a point's noise.
        void Measure(double[] t, Vec[] bumps)
        {
            Vec first = new Vec(), second = first, third = first;
            for (int i = 1; i < Count; i++)
            {
                Vec d1 = (Value[i] - Value[i - 1]) * (1 / (t[i] - t[i - 1]));
                Vec d2 = (d1 - first) * (1 / (t[i] - t[Math.Max(i - 2, 0)])), d3 = (d2 - second) * (1 / (t[i] - t[Math.Max(i - 3, 0)]));
                if (i >= 4) bumps[i - 4] = (d3 - third) * (Math.Pow(t[i - 4] - t[i], 3) * 6 / 64 / Math.Sqrt(70));
                first = d1; second = d2; third = d3;
            }
        }

        public double Variance()
        {
            if (Count < 5) return 0.0005 * 0.0005;
            Measure(time, asLogged);
            return Median(asLogged);
        }

        // Median sorts by insertion, which allocates on no runtime.
        double Median(Vec[] bumps)
        {
            for (int i = 0; i < Count - 4; i++)
            {
                int at = i;
                for (; at > 0 && squares[at - 1] > bumps[i].Square; at--) squares[at] = squares[at - 1];
                squares[at] = bumps[i].Square;
            }
            return squares[(Count - 5) / 2] / 2.366;
        }

        // Rate returns the device's figure if its last few add up to the path, or else the path's own slope.
        public Vec Rate(double variance)
        {
            Vec own = Slope(variance), travelled = new Vec();
            if (!Claim[0].HasValue || !Claim[1].HasValue) return own;
            double slack = 5 * Math.Sqrt(Math.Min(variance, Most));
            for (int i = 1; i < Math.Min(Count, 6) && Claim[i].HasValue; i++)
            {
                travelled += (Claim[i - 1].Value + Claim[i].Value) * ((time[i] - time[i - 1]) / 2);
                if ((travelled - Value[i]).Length > slack + 0.01 * travelled.Length) return own;
            }
            return (Claim[0].Value - own).Length > 0.1 * own.Length - slack / time[1] ? own : Claim[0].Value;
        }

        static Vec UnlessTeleport(Vec velocity) => velocity.Length <= 150 ? velocity : new Vec();

        Vec Slope(double variance)
        {
            Vec last = Chord(0), slope;
            if (Count == 2) return UnlessTeleport(last);
            Vec bend = (last - Chord(1)) * (-1 / time[2]);
            double misfit = time[1] * time[2];
            if (bend.Length * misfit < Rounding) return last;
            if (Count > 3 && (bend - (Chord(1) - Chord(2)) * (1 / (time[1] - time[3]))).Length * misfit < Rounding) return last - bend * time[1];
            if (IsSteady(Math.Min(6 * variance, White), out slope)) return slope;

            // A point that the filter cannot believe is a stray, or follows one, or starts a new path.
            int from = Oldest, skipped = 0;
            Pass p = Filter(time, from, 0, variance);
            while (p.StuckAt != Unstuck)
            {
                int stuck = p.StuckAt, stray = stuck;
                p = Filter(time, from, skipped | 1 << stuck, variance);
                bool isSettled = stuck > 0 && p.StuckAt == Unstuck && p.Surprise < 40;
                Pass other = !isSettled && stuck + 2 < from ? Filter(time, from, skipped | 2 << stuck, variance) : p;
                if (other.StuckAt < p.StuckAt || other.StuckAt == p.StuckAt && other.Surprise < p.Surprise) { p = other; stray++; }
                if (p.StuckAt == Unstuck || p.StuckAt < stuck - 2) skipped |= 1 << stray;
                else p = Filter(time, from = stuck, skipped = 0, variance);
            }
            bool isScripted = (skipped & 1) != 0 && variance < 2e-5 * 2e-5 && (last - p.Velocity).Length >= p.Velocity.Length && last.Length <= 25;
            return isScripted ? last : UnlessTeleport(p.Velocity.AtMost(1.2 * Math.Max(last.Length, Chord(1).Length)));
        }

        // IsSteady reports whether the whole window is a line and white noise of at most some variance.
        bool IsSteady(double most, out Vec slope)
        {
            Vec mean = slope = new Vec(), last = mean;
            if (Count < 8 || (Value[Count / 2] - Value[Count - 1] * (time[Count / 2] / time[Count - 1])).Square > 25 * most) return false;
            double meanTime = 0, spread = 0, misfit = 0, wobble = 0;
            for (int i = 0; i < Count; i++) { meanTime += time[i] / Count; mean += Value[i] * (1.0 / Count); }
            for (int i = 0; i < Count; i++) { spread += (time[i] - meanTime) * (time[i] - meanTime); slope += Value[i] * (time[i] - meanTime); }
            slope *= 1 / spread;
            for (int i = 0; i < Count; i++)
            {
                Vec e = Value[i] - mean - slope * (time[i] - meanTime);
                misfit += e.Square;
                wobble += i > 0 ? (e - last).Square : 0;
                last = e;
            }
            return misfit <= 3 * (Count - 2) * most && wobble >= 1.3 * misfit;
        }

        struct Pass { public Vec Velocity; public int StuckAt; public double Surprise; }

        // Filter is a Kalman filter of position, velocity, acceleration and jerk. Each pair of letters is a covariance.
        Pass Filter(double[] t, int from, int skipped, double variance)
        {
            double noise = Clamp(variance, 1e-12, White), limit = Gate / White * Clamp(variance, White, Most), h = t[from - 1] - t[from];
            Vec p = Value[from - 1], v = (p - Value[from]) * (1 / h), a = new Vec(), j = a;
            double aa = 70 * 70, jj = 1200 * 1200, pp = noise, pv = noise / h, vv = 2 * noise / (h * h) + aa / 4 * (h * h), va = aa / 2 * h;
            double pa = 0, pj = 0, vj = 0, aj = 0, total = 0, recent = 0;
            for (int age = from - 2; age >= 0; age--)
            {
                h = t[age] - t[age + 1];
                double h2 = h * h / 2, h3 = h * h * h / 6, kick = Math.Max(-h * (180 + 3.75 * a.Square / (v.Square + 7)), -1 / h);
                if (recent > 5) aa += 1.2 * (recent - 5) * noise / (4 * h2 * h2);

                // A step is a kick to the jerk, and then a drift.
                jj += kick * (2 * aj + kick * aa) + h * (2e4 + 2000 * a.Square * Math.Min(1 + a.Square / 5e4, 3));
                aj += kick * aa; vj += kick * va; pj += kick * pa; j += a * kick;
                double ofP = pp + h * pv + (h2 * pa + h3 * pj), ofV = pv + h * vv + (h2 * va + h3 * vj), ofA = pa + h * va + (h2 * aa + h3 * aj);
                double vOfV = vv + h * va + h2 * vj, vOfA = va + h * aa + h2 * aj, aOfA = aa + h * aj;
                pj = pj + h * vj + (h2 * aj + h3 * jj); vj = vj + h * aj + h2 * jj; aj += h * jj;
                pp = ofP + h * ofV + (h2 * ofA + h3 * pj); pv = ofV + h * ofA + h2 * pj; pa = ofA + h * pj;
                vv = vOfV + h * vOfA + h2 * vj; va = vOfA + h * vj; aa = aOfA + h * aj;
                p = p + v * h + (a * h2 + j * h3); v = v + a * h + j * h2; a += j * h;

                Vec miss = Value[age] - p;
                double weight = (skipped >> age & 1) == 0 ? 1 / (pp + noise) : 0, surprise = miss.Square * weight;
                if (surprise > limit && surprise * 3 > limit * recent) return new Pass { StuckAt = age, Surprise = total + limit };
                total += surprise;
                recent += (Math.Min(surprise, Gate) - recent) * 0.3;

                double gainP = pp * weight, gainV = pv * weight, gainA = pa * weight, gainJ = pj * weight;
                p += miss * gainP; v += miss * gainV; a += miss * gainA; j += miss * gainJ;
                jj -= gainJ * pj; aj -= gainJ * pa; aa -= gainA * pa; vj -= gainJ * pv; va -= gainA * pv; vv -= gainV * pv;
                pp *= 1 - gainP; pv *= 1 - gainP; pa *= 1 - gainP; pj *= 1 - gainP;
            }
            return new Pass { Velocity = v, StuckAt = Unstuck, Surprise = total };
        }
    }
}
