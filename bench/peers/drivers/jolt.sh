# Installs Jolt from conda-forge into the current folder, and builds its driver.
micromamba create --yes --quiet --prefix "$PWD/env" --override-channels --channel conda-forge jolt-physics=5.5.0

# Jolt refuses to start unless these match the library's. They are those of its
# JoltConfig.cmake for a distribution build: no asserts, profiler or debug renderer.
c++ -std=c++17 -O3 -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM \
	-DJPH_USE_AVX2 -DJPH_USE_AVX -DJPH_USE_SSE4_1 -DJPH_USE_SSE4_2 -DJPH_USE_LZCNT -DJPH_USE_TZCNT -DJPH_USE_F16C \
	-mavx2 -mbmi -mpopcnt -mlzcnt -mf16c -mfpmath=sse -fno-rtti -pthread \
	-isystem env/include jolt.cpp -Lenv/lib -lJolt -Wl,-rpath,'$ORIGIN/env/lib' -o driver
