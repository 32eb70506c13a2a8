# Builds the example with a model in flash, and runs it under qemu:
#   make -C examples/cortex-m4 MODEL=$PWD/tiny/model.soda TEXT="turn off the kitchen lights"
CLANG ?= clang-19
BUILD ?= build
TEXT ?= turn off the kitchen lights
CORE := ../../soda/core
FLAGS := --target=thumbv7em-none-eabihf -mcpu=cortex-m4 -std=c11 -O2 -ffreestanding -nostdlibinc -I$(CORE)
FLAGS += -ffunction-sections -fdata-sections -nostdlib -Wl,--gc-sections -T board.ld
ifndef MODEL
$(error Name a model of the tiny preset, as in MODEL=$$PWD/tiny/model.soda)
endif

.PHONY: run firmware

# qemu reads a doubled comma as a comma.
run: export SENTENCE := $(value TEXT)
run: firmware
	@qemu-system-arm -machine mps2-an386 -display none -serial none -monitor none -chardev stdio,id=console \
	  -semihosting-config "enable=on,chardev=console,arg=$$(printf %s "$$SENTENCE" | sed 's/,/,,/g')" -kernel $(BUILD)/firmware.elf

firmware:
	@mkdir -p $(BUILD)
	@$(CLANG) $(FLAGS) '-DMODEL="$(MODEL)"' main.c board.c $(CORE)/soda.c $(CORE)/programs/memory.c -o $(BUILD)/firmware.elf
