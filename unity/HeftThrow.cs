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
        public Vec(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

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
        const double MaxSpeed = 25, MaxSpin = 20 * Math.PI, ThrowSpeed = 0.5, Instant = 1e-9, LeverArm = 0.1;

        struct Sample { public double Time; public Vec Position; public Rot Rotation; public Vec? Velocity, Spin; }

        ThrowProfile profile;
        readonly Sample[] samples = new Sample[Capacity]; // the newest first
        readonly HandMotion[] pairs = new HandMotion[45];
        readonly double[] times = new double[Capacity];
        readonly Series series = new Series();
        int count;

        public ThrowEstimator(ThrowProfile profile = null) { Profile = profile; }

        /// <summary>The profile that Throw uses. Changing it keeps the samples, so each body can have its own.</summary>
        public ThrowProfile Profile
        {
            get { return profile; }
            set { profile = value ?? new ThrowProfile(); }
        }

        /// <summary>Adds a tracked frame, at a time in double precision, with the device's own figures if it has any. One that is not finite, or no later than the last, is ignored.</summary>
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

        // Locate finds the moment some seconds before the newest sample. It lies a part of the way from the sample of the returned age to the one before.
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
                case "heft": return HeftEstimate(age);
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

        // HeftEstimate is heft's own rule, from the sample of some age back.
        HandMotion HeftEstimate(int first)
        {
            for (int i = first; i < count; i++) times[i - first] = samples[i].Time - samples[first].Time;
            Series s = series;
            if (!s.SetClock(times, count - first)) return new HandMotion();
            for (int i = 0; i < s.Count; i++)
            {
                s.Value[i] = samples[first + i].Position - samples[first].Position;
                s.DeviceRate[i] = samples[first + i].Velocity;
            }
            Vec velocity = s.Rate(s.Dejitter(), mayBeRough: true);

            // Turns are summed step by step, and scaled to the path of a point on a lever arm.
            s.Count = Math.Min(s.Count, 12);
            for (int i = 1; i < s.Count; i++) s.Value[i] = s.Value[i - 1] + samples[first + i - 1].Rotation.TurnTo(samples[first + i].Rotation) * LeverArm;
            for (int i = 0; i < s.Count; i++) s.DeviceRate[i] = samples[first + i].Spin * LeverArm;
            return new HandMotion(velocity, s.Rate(s.Variance(), mayBeRough: false) * (1 / LeverArm));
        }
    }

    // Series is a path to be differentiated, from its newest point back. Its methods have the names of those in Go.
    sealed class Series
    {
        const int Window = 16, NoneRejected = -1;
        const double Rounding = 5e-7, Gate = 60;
        const double MinVariance = 1e-12, ScriptedVariance = 2e-5 * 2e-5, MaxWhiteVariance = 0.002 * 0.002, MaxVariance = 0.003 * 0.003;

        public int Count;
        public readonly Vec[] Value = new Vec[Window];
        public readonly Vec?[] DeviceRate = new Vec?[Window];
        readonly double[] grid = new double[Window], sorted = new double[Window];
        readonly Vec[] asLogged = new Vec[Window], onGrid = new Vec[Window]; // fourth differences
        double[] time;
        double offGrid;

        public static double Clamp(double x, double low, double high) => x < low ? low : x > high ? high : x;
        Vec StepVelocity(int age) => (Value[age] - Value[age + 1]) * (1 / (time[age] - time[age + 1]));
        int FilterStart => Math.Min(Count, Math.Max(10, Count - 4)) - 1;

        // SetClock cuts the times off at the latest long gap, and finds the evenly spaced grid that is nearest to them.
        public bool SetClock(double[] times, int count)
        {
            time = times;
            double period = RoughPeriod(count);
            double frame = 0, late = 0;
            double sumN = 0, sumT = 0, sumNN = 0, sumNT = 0;
            for (int i = 1; i < count; i++)
            {
                if (time[i - 1] - time[i] > Math.Max(0.1, 3 * period))
                {
                    count = i;
                    break;
                }
                late += time[i - 1] - time[i] - period;
                double dropped = late > 0.6 * period ? Math.Floor(late / period + 0.4) : 0;
                frame -= 1 + dropped;
                late = (late - dropped * period) / 2;
                if (i < Window) grid[i] = frame;
                sumN += frame;
                sumT += time[i];
                sumNN += frame * frame;
                sumNT += frame * time[i];
            }
            period = (count * sumNT - sumN * sumT) / (count * sumNN - sumN * sumN);
            Count = Math.Min(count, Window);
            offGrid = 0;
            for (int i = 1; i < Count; i++)
            {
                grid[i] *= period;
                offGrid += Math.Abs(grid[i] - time[i]);
            }
            return count > 1;
        }

        // RoughPeriod is the mean of the steps, leaving out the long ones.
        double RoughPeriod(int count)
        {
            double tooLong = -1.5 * time[count - 1] / (count - 1);
            double sum = 0, steps = 0;
            for (int i = 1; i < count; i++)
            {
                if (time[i - 1] - time[i] > tooLong) continue;
                sum += time[i - 1] - time[i];
                steps++;
            }
            return sum / steps;
        }

        // Dejitter moves the times towards the grid, as far as that makes the path smoother, and returns the variance of its noise.
        public double Dejitter()
        {
            double variance = Variance();
            if (Count < 7 || offGrid < 1e-9 || StepVelocity(0).Square * offGrid * offGrid < variance) return variance;
            Measure(grid, onGrid);
            double along = 0, size = 0;
            for (int i = 0; i < Count - 4; i++)
            {
                Vec change = asLogged[i] - onGrid[i];
                double weight = 1 / (asLogged[i].Square + onGrid[i].Square + 2 * variance + Rounding * Rounding);
                along += weight * asLogged[i].Dot(change);
                size += weight * change.Square;
            }
            double part = size > 0 ? Clamp(0.5 + 1.6 * (along / size - 0.5), 0, 1) : 0;
            if (part == 0) return variance;
            for (int i = 0; i < Count; i++) grid[i] = time[i] + (grid[i] - time[i]) * part;
            bool isDecisive = 2 * along - size >= 1.5;
            if (!isDecisive && Filter(grid, FilterStart, 0, variance).Nis + 1 >= Filter(time, FilterStart, 0, variance).Nis) return variance;
            time = grid;
            for (int i = 0; i < Count - 4; i++) asLogged[i] = asLogged[i].Lerp(onGrid[i], part);
            return VarianceOf(asLogged);
        }

        // Measure gives the fourth divided differences, scaled to a point's noise.
        void Measure(double[] t, Vec[] differences)
        {
            Vec first = new Vec(), second = first, third = first;
            for (int i = 1; i < Count; i++)
            {
                Vec d1 = (Value[i] - Value[i - 1]) * (1 / (t[i] - t[i - 1]));
                Vec d2 = (d1 - first) * (1 / (t[i] - t[Math.Max(i - 2, 0)]));
                Vec d3 = (d2 - second) * (1 / (t[i] - t[Math.Max(i - 3, 0)]));
                if (i >= 4) differences[i - 4] = (d3 - third) * (Math.Pow(t[i - 4] - t[i], 3) * 6 / 64 / Math.Sqrt(70));
                first = d1;
                second = d2;
                third = d3;
            }
        }

        public double Variance()
        {
            if (Count < 5) return 0.0005 * 0.0005;
            Measure(time, asLogged);
            return VarianceOf(asLogged);
        }

        // VarianceOf uses the median difference. It sorts by insertion, which allocates on no runtime.
        double VarianceOf(Vec[] differences)
        {
            for (int i = 0; i < Count - 4; i++)
            {
                int at = i;
                for (; at > 0 && sorted[at - 1] > differences[i].Square; at--) sorted[at] = sorted[at - 1];
                sorted[at] = differences[i].Square;
            }
            return sorted[(Count - 5) / 2] / 2.366;
        }

        // Rate returns the device's newest figure if its last few integrate to the path, or else the path's own slope.
        public Vec Rate(double variance, bool mayBeRough)
        {
            Vec own = Slope(variance, mayBeRough);
            if (!DeviceRate[0].HasValue || !DeviceRate[1].HasValue) return own;
            double tolerance = 5 * Math.Sqrt(Math.Min(variance, MaxVariance));
            Vec travelled = new Vec();
            for (int i = 1; i < Math.Min(Count, 6) && DeviceRate[i].HasValue; i++)
            {
                travelled += (DeviceRate[i - 1].Value + DeviceRate[i].Value) * ((time[i] - time[i - 1]) / 2);
                if ((travelled - Value[i]).Length > tolerance + 0.01 * travelled.Length) return own;
            }
            return (DeviceRate[0].Value - own).Length > 0.1 * own.Length - tolerance / time[1] ? own : DeviceRate[0].Value;
        }

        static Vec UnlessTeleport(Vec velocity) => velocity.Length <= 150 ? velocity : new Vec();

        Vec Slope(double variance, bool mayBeRough)
        {
            Vec last = StepVelocity(0), slope;
            if (Count == 2) return UnlessTeleport(last);
            if (ExactSlope(out slope) || SteadySlope(Math.Min(6 * variance, MaxWhiteVariance), out slope)) return slope;

            int outliers;
            FilterRun run = FilterRobustly(variance, out outliers);
            slope = run.Velocity;
            bool isScripted = (outliers & 1) != 0 && variance < ScriptedVariance && (last - slope).Length >= slope.Length && last.Length <= 25;
            if (isScripted) return last;
            if (mayBeRough) slope = BlendWithSteps(run, variance);
            return UnlessTeleport(slope.AtMost(1.2 * Math.Max(last.Length, StepVelocity(1).Length)));
        }

        // ExactSlope reports whether the newest three points lie exactly on a line, or the newest four on a parabola.
        bool ExactSlope(out Vec slope)
        {
            slope = StepVelocity(0);
            Vec halfAcceleration = (slope - StepVelocity(1)) * (-1 / time[2]);
            double toMetres = time[1] * time[2];
            if (halfAcceleration.Length * toMetres < Rounding) return true;
            if (Count < 4) return false;
            Vec earlier = (StepVelocity(1) - StepVelocity(2)) * (1 / (time[1] - time[3]));
            slope -= halfAcceleration * time[1];
            return (halfAcceleration - earlier).Length * toMetres < Rounding;
        }

        // SteadySlope reports whether the whole window is a line and white noise of at most some variance.
        bool SteadySlope(double allowed, out Vec slope)
        {
            slope = new Vec();
            if (Count < 8 || (Value[Count / 2] - Value[Count - 1] * (time[Count / 2] / time[Count - 1])).Square > 25 * allowed) return false;
            Vec mean = new Vec(), previous = new Vec();
            double meanTime = 0, timeSquares = 0;
            for (int i = 0; i < Count; i++)
            {
                meanTime += time[i] / Count;
                mean += Value[i] * (1.0 / Count);
            }
            for (int i = 0; i < Count; i++)
            {
                timeSquares += (time[i] - meanTime) * (time[i] - meanTime);
                slope += Value[i] * (time[i] - meanTime);
            }
            slope *= 1 / timeSquares;
            double squares = 0, changeSquares = 0;
            for (int i = 0; i < Count; i++)
            {
                Vec residual = Value[i] - mean - slope * (time[i] - meanTime);
                squares += residual.Square;
                if (i > 0) changeSquares += (residual - previous).Square;
                previous = residual;
            }
            return squares <= 3 * (Count - 2) * allowed && changeSquares >= 1.3 * squares;
        }

        // BlendWithSteps gives the filter's velocity the more weight, the smaller its innovations are beside the speed.
        Vec BlendWithSteps(FilterRun run, double variance)
        {
            Vec steps = SlopeOfSteps();
            double speed = Math.Min(run.Velocity.Length, steps.Length);
            double innovation = run.Innovation + 4 * Math.Max(variance, MinVariance) / (time[1] * time[1]);
            double odds = (0.017 * speed * speed * speed + run.RejectedInnovation / 80) / innovation;
            return run.Velocity.Lerp(steps, 1 / (1 + odds * odds));
        }

        // SlopeOfSteps extrapolates the last three steps if the acceleration has held, and otherwise averages them.
        Vec SlopeOfSteps()
        {
            const double Smoothing = 0.0086;
            int third = Math.Min(2, Count - 2);
            Vec last = StepVelocity(0);
            double duration = -time[1];
            double ahead = duration / (time[1] - time[third] - time[third + 1]);
            Vec trend = last + (last - StepVelocity(third)) * (1.35 * ahead);
            Vec mean = last.Lerp(StepVelocity(1), Smoothing * Smoothing / (Smoothing * Smoothing + duration * duration));
            return (mean * 0.97).Lerp(trend, Persistence());
        }

        // Persistence returns, from 0 to 1, how well the acceleration has held over the last few steps.
        double Persistence()
        {
            double signal = 0, noise = 0;
            for (int age = 2; age < Math.Min(Count - 1, 10); age++)
            {
                Vec newer = StepVelocity(age - 2), older = StepVelocity(age);
                signal += (newer - older).Square;
                noise += (age == 2 ? 3.4 : 1) * (newer + older - StepVelocity(age - 1) * 2).Square;
            }
            return signal == 0 ? 0 : signal / (signal + 5.8 * noise);
        }

        // FilterRun is the outcome of one run of the filter. NIS stands for the normalised innovation squared.
        struct FilterRun
        {
            public Vec Velocity;
            public int RejectedAt;
            public double Nis, Innovation, RejectedInnovation;
            public bool IsBetter(FilterRun than) => RejectedAt < than.RejectedAt || RejectedAt == than.RejectedAt && Nis < than.Nis;
        }

        // FilterRobustly reruns the filter until it reaches the newest point. A point that it rejects is an outlier, or follows one, or starts a new path.
        FilterRun FilterRobustly(double variance, out int outliers)
        {
            int from = FilterStart;
            double largest = 0;
            outliers = 0;
            FilterRun run = Filter(time, from, 0, variance);
            while (run.RejectedAt != NoneRejected)
            {
                int rejected = run.RejectedAt, outlier = rejected;
                if (rejected < 5) largest = Math.Max(largest, run.RejectedInnovation);
                run = Filter(time, from, outliers | 1 << rejected, variance);
                bool isExplained = rejected > 0 && run.RejectedAt == NoneRejected && run.Nis < 40;
                FilterRun other = !isExplained && rejected + 2 < from ? Filter(time, from, outliers | 2 << rejected, variance) : run;
                if (other.IsBetter(run))
                {
                    run = other;
                    outlier++;
                }
                if (run.RejectedAt == NoneRejected || run.RejectedAt < rejected - 2)
                {
                    outliers |= 1 << outlier;
                    continue;
                }
                from = rejected;
                outliers = 0;
                run = Filter(time, from, 0, variance);
            }
            run.RejectedInnovation = largest;
            return run;
        }

        // Filter is a Kalman filter of position p, velocity v, acceleration a and jerk j.
        FilterRun Filter(double[] t, int from, int outliers, double variance)
        {
            const double PriorAcceleration = 70 * 70;
            double noise = Clamp(variance, MinVariance, MaxWhiteVariance);
            double limit = Gate / MaxWhiteVariance * Clamp(variance, MaxWhiteVariance, MaxVariance);
            double h = t[from - 1] - t[from];
            Vec p = Value[from - 1];
            Vec v = (p - Value[from]) * (1 / h);
            Vec a = new Vec(), j = new Vec();
            var c = new Covariance
            {
                PP = noise, PV = noise / h, VV = 2 * noise / (h * h) + PriorAcceleration / 4 * (h * h),
                VA = PriorAcceleration / 2 * h, AA = PriorAcceleration, JJ = 1200 * 1200,
            };
            var run = new FilterRun { RejectedAt = NoneRejected };
            double recentNis = 0;
            for (int age = from - 2; age >= 0; age--)
            {
                h = t[age] - t[age + 1];
                double jerkGain = Math.Max(-h * (180 + 3.75 * a.Square / (v.Square + 7)), -1 / h);
                if (recentNis > 5) c.AA += 1.2 * (recentNis - 5) * noise / (h * h * h * h);
                c.Predict(h, jerkGain, h * (2e4 + 2000 * a.Square * Math.Min(1 + a.Square / 5e4, 3)));
                j += a * jerkGain;
                p = p + v * h + (a * (h * h / 2) + j * (h * h * h / 6));
                v = v + a * h + j * (h * h / 2);
                a += j * h;
                if ((outliers >> age & 1) != 0)
                {
                    recentNis *= 0.7;
                    continue;
                }

                Vec innovation = Value[age] - p;
                double weight = 1 / (c.PP + noise);
                double nis = innovation.Square * weight;
                if (nis > limit && nis * 3 > limit * recentNis)
                    return new FilterRun { RejectedAt = age, Nis = run.Nis + limit, RejectedInnovation = innovation.Square / (h * h) };
                run.Nis += nis;
                recentNis += (Math.Min(nis, Gate) - recentNis) * 0.3;
                run.Innovation += (innovation.Square / (h * h) - run.Innovation) * 0.3;
                p += innovation * (c.PP * weight);
                v += innovation * (c.PV * weight);
                a += innovation * (c.PA * weight);
                j += innovation * (c.PJ * weight);
                c.Update(weight);
            }
            run.Velocity = v;
            return run;
        }

        // Covariance is the upper triangle of the filter's covariance matrix, which the three axes share.
        struct Covariance
        {
            public double PP, PV, PA, PJ, VV, VA, VJ, AA, AJ, JJ;

            // Predict takes it through a step of h seconds: a change of the jerk, and then motion at that jerk.
            public void Predict(double h, double jerkGain, double processNoise)
            {
                JJ += jerkGain * (2 * AJ + jerkGain * AA) + processNoise;
                AJ += jerkGain * AA;
                VJ += jerkGain * VA;
                PJ += jerkGain * PA;

                // These are entries of F·C, by row and column. F·C·Fᵀ follows from them.
                double h2 = h * h / 2, h3 = h * h * h / 6;
                double pp = PP + h * PV + (h2 * PA + h3 * PJ);
                double pv = PV + h * VV + (h2 * VA + h3 * VJ);
                double pa = PA + h * VA + (h2 * AA + h3 * AJ);
                double vv = VV + h * VA + h2 * VJ;
                double va = VA + h * AA + h2 * AJ;
                double aa = AA + h * AJ;
                PJ = PJ + h * VJ + (h2 * AJ + h3 * JJ);
                VJ = VJ + h * AJ + h2 * JJ;
                AJ += h * JJ;
                PP = pp + h * pv + (h2 * pa + h3 * PJ);
                PV = pv + h * pa + h2 * PJ;
                PA = pa + h * PJ;
                VV = vv + h * va + h2 * VJ;
                VA = va + h * VJ;
                AA = aa + h * AJ;
            }

            // Update takes in a position whose innovation has the variance 1/weight.
            public void Update(double weight)
            {
                JJ -= PJ * weight * PJ;
                AJ -= PJ * weight * PA;
                AA -= PA * weight * PA;
                VJ -= PJ * weight * PV;
                VA -= PA * weight * PV;
                VV -= PV * weight * PV;
                double rest = 1 - PP * weight;
                PP *= rest;
                PV *= rest;
                PA *= rest;
                PJ *= rest;
            }
        }
    }
}
