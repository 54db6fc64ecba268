# Unpacks Debian's Bullet into the current folder, which needs no root, and builds its driver.
apt-get download -qq libbullet-dev libbullet3.24 || {
	echo "Debian's Bullet 3.24 was not found. On Debian, run apt-get update first." >&2
	exit 1
}
for package in ./*.deb; do
	dpkg-deb --extract "$package" env
done

# The older kind of run path also serves the libraries' needs of each other.
lib=$(dirname env/usr/lib/*/libLinearMath.so)
c++ -std=c++17 -O3 -DNDEBUG -isystem env/usr/include/bullet bullet.cpp \
	-L"$lib" -lBulletDynamics -lBulletCollision -lLinearMath -Wl,--disable-new-dtags,-rpath,"\$ORIGIN/$lib" -o driver
