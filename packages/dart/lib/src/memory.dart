import 'dart:convert';
import 'dart:ffi';

import 'core.dart' as core;

/// Native memory that stays where it is, and that the collector frees with this object.
final class Memory implements Finalizable {
  Memory(this.size) {
    final block = _allocate(size + _cacheLine);
    _finalizer.attach(this, block.cast(), externalSize: size);
    // The engine is fastest on a model that starts at a cache line.
    start = block + (-block.address % _cacheLine);
  }

  factory Memory.of(List<int> bytes) {
    final memory = Memory(bytes.length);
    memory.start.asTypedList(bytes.length).setAll(0, bytes);
    return memory;
  }

  static const _cacheLine = 64;
  static final _finalizer = NativeFinalizer(core.free);

  final int size;
  late final Pointer<Uint8> start;
}

/// Native memory for one call.
final class Scratch {
  Scratch._();

  static final _free = core.free.asFunction<void Function(Pointer<Void>)>();

  final _blocks = <Pointer<Uint8>>[];

  /// Frees all that `body` took when it ends.
  static T use<T>(T Function(Scratch scratch) body) {
    final scratch = Scratch._();
    try {
      return body(scratch);
    } finally {
      for (final block in scratch._blocks) {
        _free(block.cast());
      }
    }
  }

  Pointer<T> take<T extends NativeType>(int size) {
    _blocks.add(_allocate(size + 1)); // a size of 0 may give no address
    return _blocks.last.cast();
  }

  /// As UTF-8.
  ({Pointer<Uint8> start, int length}) copy(String text) {
    final bytes = utf8.encode(text);
    return (start: take<Uint8>(bytes.length)..asTypedList(bytes.length).setAll(0, bytes), length: bytes.length);
  }
}

/// The text that ends at the first NUL.
String textAt(Pointer<Uint8> start) {
  var length = 0;
  while (start[length] != 0) {
    length++;
  }
  return utf8.decode(start.asTypedList(length));
}

Pointer<Uint8> _allocate(int size) {
  final block = core.allocate(size);
  if (block == nullptr) throw const OutOfMemoryError();
  return block;
}
