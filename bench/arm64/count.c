// This QEMU plugin prints how many instructions a program ran, in all its threads.
// Debian ships no header for plugins, so the few functions of QEMU 7 that it needs are declared here.
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

struct qemu_plugin_tb;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, struct qemu_plugin_tb *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *, void (*)(unsigned, void *), int flags, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *);

int qemu_plugin_version = 1;

static atomic_ullong total;

static void on_run(unsigned cpu, void *length) { total += (uintptr_t)length; }

// QEMU translates a program in blocks of straight code, so a block's length counts each time that it runs.
static void on_translation(uint64_t id, struct qemu_plugin_tb *block) {
	qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void on_end(uint64_t id, void *unused) { fprintf(stderr, "%llu\n", total); }

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
	qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
	qemu_plugin_register_atexit_cb(id, on_end, NULL);
	return 0;
}
