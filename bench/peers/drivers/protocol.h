// The driver's side of the protocol that ../protocol.go describes.
#pragma once

#include <array>
#include <cstdio>
#include <ctime>
#include <iostream>
#include <string>
#include <vector>

using Triple = std::array<float, 3>;

struct BodyDef {
	std::string shape;
	Triple size;
	bool dynamic;
	Triple position, velocity, spin;
	float friction, restitution, density;
};

struct Trial {
	float rate;
	Triple gravity;
	int frames, stepsPerFrame;
	std::vector<BodyDef> bodies;
};

// Position, rotation as x y z w, and spin.
using State = std::array<float, 10>;

inline std::istream &operator>>(std::istream &in, Triple &v) { return in >> v[0] >> v[1] >> v[2]; }

inline std::istream &operator>>(std::istream &in, Trial &trial) {
	size_t count = 0;
	in >> trial.rate >> trial.gravity >> trial.frames >> trial.stepsPerFrame >> count;
	trial.bodies.resize(count);
	for (BodyDef &b : trial.bodies)
		in >> b.shape >> b.size >> b.dynamic >> b.position >> b.velocity >> b.spin >> b.friction >> b.restitution >> b.density;
	return in;
}

// Answers trials until the input ends. A World is made from a Trial, and has
// step(seconds) and state(index).
template <class World> void serve(const std::string &title) {
	std::puts(title.c_str());
	std::fflush(stdout);
	for (Trial trial; std::cin >> trial;) {
		World world(trial);
		std::clock_t spent = 0;
		for (int frame = 0; frame < trial.frames; frame++) {
			std::clock_t start = std::clock();
			for (int step = 0; step < trial.stepsPerFrame; step++)
				world.step(1 / trial.rate);
			spent += std::clock() - start;
			for (size_t i = 0; i < trial.bodies.size(); i++) {
				for (float number : world.state(i))
					std::printf("%.17g ", number);
				std::putchar('\n');
			}
		}
		std::printf("%.9f\n", double(spent) / CLOCKS_PER_SEC);
		std::fflush(stdout);
	}
}
