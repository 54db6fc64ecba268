# Installs Rapier from npm into the current folder, and checks its driver's types.
npm install --prefix . --no-audit --no-fund --ignore-scripts --save-exact \
	@dimforge/rapier3d-simd-compat@0.21.0 typescript@5.9.3 @types/node@20.9.5

node_modules/.bin/tsc --noEmit --allowJs --strict --skipLibCheck \
	--target es2022 --module es2022 --moduleResolution bundler rapier.mjs
