// The driver's side of the protocol that ../protocol.go describes.
#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <map>
#include <numeric>
#include <string>
#include <vector>

using Triple = std::array<float, 3>;

struct Pose {
	Triple position;
	std::array<float, 4> rotation;
};

struct Twist {
	Triple velocity, spin;
};

struct Part {
	size_t shape;
	Pose pose;
};

struct ShapeDef {
	std::string kind;
	Triple size{};
	float radius = 0, length = 0;
	std::vector<Triple> points;
	std::vector<std::array<int, 3>> triangles;
	std::vector<Part> parts;
};

struct BodyDef {
	size_t shape;
	bool dynamic, kinematic, bullet;
	Pose pose;
	Twist twist;
	float friction, restitution;
};

struct JointDef {
	std::string kind;
	size_t a, b;
	Pose frame;
	bool limited;
	float low, high, cone;
};

struct Hand {
	size_t body;
	std::vector<Twist> steps;
};

struct Query {
	Triple start, direction, centre;
};

struct Trial {
	float rate, density, reach, castRadius, overlapRadius;
	Triple gravity;
	bool sleep, rollback;
	int warmUp, churn, frames, stepsPerFrame;
	std::vector<ShapeDef> shapes;
	std::vector<BodyDef> bodies;
	std::vector<JointDef> joints;
	std::vector<Hand> hands;
	std::vector<Query> queries;
};

// A State is a position, a rotation as x y z w, and a spin.
using State = std::array<float, 10>;

// Places are those of some bodies in the trial's list.
using Places = std::vector<size_t>;

template <class T, size_t N> std::istream &operator>>(std::istream &in, std::array<T, N> &items) {
	for (T &item : items)
		in >> item;
	return in;
}

template <class T> std::istream &operator>>(std::istream &in, std::vector<T> &items) {
	size_t count = 0;
	in >> count;
	items.assign(count, T{});
	for (T &item : items)
		in >> item;
	return in;
}

inline std::istream &operator>>(std::istream &in, Pose &p) { return in >> p.position >> p.rotation; }
inline std::istream &operator>>(std::istream &in, Twist &t) { return in >> t.velocity >> t.spin; }
inline std::istream &operator>>(std::istream &in, Part &p) { return in >> p.shape >> p.pose; }
inline std::istream &operator>>(std::istream &in, Query &q) { return in >> q.start >> q.direction >> q.centre; }

inline std::istream &operator>>(std::istream &in, ShapeDef &s) {
	in >> s.kind;
	if (s.kind == "box")
		return in >> s.size;
	if (s.kind == "sphere")
		return in >> s.radius;
	if (s.kind == "hull")
		return in >> s.points;
	if (s.kind == "mesh")
		return in >> s.points >> s.triangles;
	if (s.kind == "compound")
		return in >> s.parts;
	return in >> s.radius >> s.length;
}

inline std::istream &operator>>(std::istream &in, BodyDef &b) {
	std::string motion;
	in >> b.shape >> motion >> b.bullet >> b.pose >> b.twist >> b.friction >> b.restitution;
	b.dynamic = motion == "dynamic";
	b.kinematic = motion == "kinematic";
	return in;
}

inline std::istream &operator>>(std::istream &in, JointDef &j) {
	return in >> j.kind >> j.a >> j.b >> j.frame >> j.limited >> j.low >> j.high >> j.cone;
}

inline std::istream &operator>>(std::istream &in, Trial &t) {
	in >> t.rate >> t.gravity >> t.density >> t.sleep >> t.warmUp >> t.churn >> t.frames >> t.stepsPerFrame;
	in >> t.rollback >> t.reach >> t.castRadius >> t.overlapRadius;
	size_t hands = 0;
	in >> t.shapes >> t.bodies >> t.joints >> hands;
	t.hands.resize(hands);
	for (Hand &hand : t.hands) {
		in >> hand.body;
		hand.steps.resize(t.warmUp + t.frames * t.stepsPerFrame);
		for (Twist &twist : hand.steps)
			in >> twist;
	}
	return in >> t.queries;
}

inline double cpuSeconds() { return double(std::clock()) / CLOCKS_PER_SEC; }

// A Player takes a World through one trial, and prints the answer.
//
// A World is made from a Trial, at which it makes the shapes and no bodies. It has these members:
//
//	add(places), remove(places)  put bodies in as the trial describes them, and take them out
//	finish()                     adds the joints, and prepares for the first step
//	move(place, twist)           sets the velocity of a kinematic body
//	step(), state(place)
//	castRay(query), castSphere(query), overlap(query)  return the number of bodies found
//	meshBytes()                  returns 0 if it is not known
//	canRollBack                  says whether it has save() and restore()
template <class World> class Player {
public:
	explicit Player(const Trial &trial) : trial(trial), world(trial), all(trial.bodies.size()) {
		std::iota(all.begin(), all.end(), 0);
	}

	void answer() {
		play();
		if constexpr (World::canRollBack)
			if (trial.rollback)
				rollBack();
		if (!trial.queries.empty())
			query();
		for (const auto &[name, number] : figures)
			std::printf("%s %.9f ", name.c_str(), number);
		std::putchar('\n');
		std::fflush(stdout);
	}

private:
	// Keeps the least CPU time of some work as a figure.
	template <class Work> void time(const std::string &name, Work work) {
		double start = cpuSeconds();
		work();
		double spent = cpuSeconds() - start;
		figures[name] = figures.count(name) ? std::min(figures[name], spent) : spent;
	}

	void step(int number) {
		if (trial.churn > 0) {
			Places places;
			for (int i = 0; i < trial.churn; i++)
				places.push_back((number * trial.churn + i) % all.size());
			world.remove(places);
			world.add(places);
		}
		for (const Hand &hand : trial.hands)
			world.move(hand.body, hand.steps[number]);
		world.step();
	}

	void play() {
		time("add", [&] { world.add(all); });
		world.finish();
		int steps = 0;
		while (steps < trial.warmUp)
			step(steps++);
		std::vector<double> times;
		for (int frame = 0; frame < trial.frames; frame++) {
			double last = cpuSeconds();
			for (int i = 0; i < trial.stepsPerFrame; i++) {
				step(steps++);
				double now = cpuSeconds();
				times.push_back(now - last);
				last = now;
			}
			for (size_t place : all) {
				for (float number : world.state(place))
					std::printf("%.17g ", number);
				std::putchar('\n');
			}
		}
		for (double seconds : times)
			std::printf("%.9f ", seconds);
		std::putchar('\n');
	}

	void rollBack() {
		for (int i = 0; i < 5; i++) {
			time("save", [&] { world.save(); });
			world.step();
			time("restore", [&] { world.restore(); });
		}
	}

	template <class Ask> void askAll(const std::string &name, Ask ask) {
		int found = 0;
		time(name, [&] {
			for (const Query &q : trial.queries)
				found += ask(q);
		});
		figures[name + "-found"] = found;
	}

	void query() {
		askAll("ray", [&](const Query &q) { return world.castRay(q); });
		askAll("sphere-cast", [&](const Query &q) { return world.castSphere(q); });
		askAll("overlap", [&](const Query &q) { return world.overlap(q); });
		if (size_t bytes = world.meshBytes())
			figures["mesh-bytes"] = bytes;
		time("remove", [&] { world.remove(all); });
	}

	const Trial &trial;
	World world;
	Places all;
	std::map<std::string, double> figures;
};

// Answers trials until the input ends.
template <class World> void serve(const std::string &title) {
	std::ios::sync_with_stdio(false);
	std::puts(title.c_str());
	std::fflush(stdout);
	for (Trial trial{}; std::cin >> trial;)
		Player<World>(trial).answer();
}
