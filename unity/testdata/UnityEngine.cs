// Stand-ins for the few parts of Unity that docs/unity.md uses, so that its lines can be compiled.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public static Vector3 operator *(Quaternion q, Vector3 v) => (Heft.Rot)q * (Heft.Vec)v;
    }

    public class Transform { public Vector3 position; public Quaternion rotation; }
    public class MonoBehaviour { public Transform transform; }
    public class TextAsset { public string text; }
    public class Rigidbody { public bool isKinematic; public float maxAngularVelocity; public Transform transform; public Vector3 centerOfMass, velocity, angularVelocity; }
    public static class Physics { public static Vector3 gravity; }
    public static class Time { public static double unscaledTimeAsDouble; }
    public static class Application { public static string persistentDataPath; }
}
