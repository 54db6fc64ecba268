// Runs the two files for the Go tests, under a culture with a decimal comma and a minus sign of its own.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using Heft;

static class Driver
{
    static Queue<double> numbers;
    static Vec NextVec() => new Vec(numbers.Dequeue(), numbers.Dequeue(), numbers.Dequeue());
    static Rot NextRot() => new Rot(numbers.Dequeue(), numbers.Dequeue(), numbers.Dequeue(), numbers.Dequeue());
    static Vec? NextDeviceRate() => numbers.Dequeue() == 1 ? NextVec() : (Vec?)null;
    static string Show(Vec v) => string.Format(CultureInfo.InvariantCulture, "{0:G17} {1:G17} {2:G17}", v.X, v.Y, v.Z);

    static void Main(string[] args)
    {
        var culture = (CultureInfo)new CultureInfo("de-DE").Clone();
        culture.NumberFormat.NegativeSign = "\u2212";
        Thread.CurrentThread.CurrentCulture = culture;
        if ((-1.5).ToString() != "\u22121,5") throw new Exception("the culture has no decimal comma");
        if (args.Length > 0) WriteLog(args[0]);
        else RunCommands();
    }

    // The runtime itself allocates when it first compiles a path, so a few of the thousands of calls may.
    static int allocating;
    static void NeedNoGarbageSince(long bytes)
    {
        if (GC.GetAllocatedBytesForCurrentThread() != bytes && ++allocating > 20) throw new Exception("the estimator allocated");
    }

    // RunCommands does what each line of its input says.
    static void RunCommands()
    {
        var profile = new ThrowProfile();
        var hand = new ThrowEstimator();
        for (string line; (line = Console.ReadLine()) != null;)
        {
            string[] words = line.Split(' ');
            if (words[0] == "profile")
            {
                try { profile = ThrowProfile.Parse(System.Text.Encoding.UTF8.GetString(Convert.FromBase64String(words[1]))); }
                catch (FormatException e) { Console.WriteLine(e.Message); }
                hand.Profile = profile;
                hand.Reset();
                continue;
            }
            numbers = new Queue<double>(words.Skip(1).Select(w => double.Parse(w, CultureInfo.InvariantCulture)));
            if (words[0] == "add")
            {
                long start = GC.GetAllocatedBytesForCurrentThread();
                hand.Add(numbers.Dequeue(), NextVec(), NextRot(), NextDeviceRate(), NextDeviceRate());
                NeedNoGarbageSince(start);
            }
            if (words[0] == "reset") hand.Reset();
            if (words[0] == "carry") hand.Carry(NextVec(), NextRot(), NextVec(), NextRot());
            if (words[0] == "closed") Console.WriteLine(profile.IsClosed(numbers.Dequeue(), numbers.Dequeue() == 1) ? 1 : 0);
            if (words[0] != "throw") continue;
            Vec centre = NextVec(), gravity = NextVec();
            var targets = new List<Vec>();
            while (numbers.Count > 0) targets.Add(NextVec());
            long before = GC.GetAllocatedBytesForCurrentThread();
            Launch l = hand.Throw(centre, gravity, targets);
            NeedNoGarbageSince(before);
            Console.WriteLine(Show(l.Centre) + " " + Show(l.Velocity) + " " + Show(l.Spin));
        }
    }

    // WriteLog records a right hand that moves right, up and forward while it turns to the right, and opens in frame 30.
    static void WriteLog(string path)
    {
        var upright = new LogRotation(0, 0, 0, 1);
        using (var log = new PoseLogWriter(path, "a \"test\" \\ head\u00e9\nset"))
        {
            log.SetOrigin(new LogVector(1, 0, 2), upright);
            log.SetTrial(new string('\u8a66', 200));
            for (int frame = 0; frame < 45; frame++)
            {
                float t = frame / 90f;
                log.Head.Track(new LogVector(1e-7f * frame, 1.6f, 0.5f), upright);
                var turned = new LogRotation(0, (float)Math.Sin(t), 0, (float)Math.Cos(t));
                log.Right.Track(new LogVector(t, 1 + t / 2, 2 * t), turned, new LogVector(1, 0.5f, 2), new LogVector(0, 2, frame == 4 ? float.NaN : 0));
                log.Right.Press(frame == 5 ? float.NaN : frame < 30 ? 7 : 0, 0.25f);
                if (frame == 30) log.Right.Threw(new LogVector(1.5f, 0.75f, 3));
                if (frame == 31) log.Right.Threw(new LogVector(float.PositiveInfinity, 0, 0));
                if (frame == 1) log.Left.Threw(new LogVector(1, 1, 1)); // long before that hand is seen
                if (frame == 6) log.Left.Track(new LogVector(float.NaN, 1, 0), upright);
                if (frame == 7) log.Left.Track(new LogVector(0, 1, 0), new LogRotation());
                if (frame >= 20) log.Left.Track(new LogVector(-0.2f, 1 + t / 100, 0.5f), upright);
                if (frame == 25) log.Left.Infer(new LogVector(-0.2f, 1 + t / 100, 0.5f), upright);
                if (frame == 40) { log.Note(LogEvent.FocusLost); log.Note(LogEvent.FocusGained); }
                double time = 1000 + frame / 90.0;
                if (!log.WriteFrame(time) || log.WriteFrame(time) || log.WriteFrame(double.NaN) || log.WriteFrame(double.PositiveInfinity))
                    throw new Exception("the wrong frames were taken");
            }
        }
    }
}
