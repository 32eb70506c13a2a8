/* A qemu plugin that prints how many instructions a program ran. Debian ships no header for plugins, hence these
 * declarations. Compile it with -DPLUGIN_VERSION=N, the oldest that the installed qemu loads. */
#include <inttypes.h>
#include <stdio.h>

struct block;
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *, void (*)(unsigned, void *), int flags, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t, void *), void *);
size_t qemu_plugin_tb_n_insns(const struct block *);

int qemu_plugin_version = PLUGIN_VERSION;
static uint64_t count;

static void on_run(unsigned processor, void *instructions) { count += (uintptr_t)instructions; }

static void on_translation(uint64_t id, struct block *block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, on_run, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void on_end(uint64_t id, void *unused) { fprintf(stderr, "%" PRIu64 "\n", count); }

int qemu_plugin_install(uint64_t id, const void *about, int argument_count, char **arguments) {
  qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
  qemu_plugin_register_atexit_cb(id, on_end, NULL);
  return 0;
}
