import 'dart:convert';
import 'dart:ffi';

import 'core.dart' as core;
import 'memory.dart';
import 'results.dart';
import 'status.dart';

/// An open model. It is [Finalizable] so that the collector leaves its memory alone until each method ends.
final class Model implements Finalizable {
  Model(List<int> bytes) : _file = Memory.of(bytes) {
    check(core.modelOpen(_model, _file.start, _file.size));
  }

  final Memory _file;
  final _opened = Memory(sizeOf<core.SodaModel>());

  Pointer<core.SodaModel> get _model => _opened.start.cast();

  Fields describe() => Scratch.use((scratch) {
    final reply = _call(scratch, (memory, size, length) => core.hostDescribe(_model, memory, size, length));
    return jsonDecode(reply) as Fields;
  });

  Fields parse(Fields request, ValueIndex? index) => Scratch.use((scratch) {
    final json = scratch.copy(jsonEncode(request));
    final values = index?._values ?? nullptr;
    final reply = _call(
      scratch,
      (memory, size, length) =>
          core.hostParse(_model, values, json.start, json.length, nullptr, nullptr, memory, size, length),
    );
    return jsonDecode(reply) as Fields;
  });

  ValueIndex index(List<Fields> request) => Scratch.use((scratch) {
    final json = scratch.copy(jsonEncode(request));
    final lists = scratch.take<Pointer<Void>>(sizeOf<Pointer<Void>>());
    final count = scratch.take<Size>(sizeOf<Size>());
    _call(
      scratch,
      (memory, size, length) => core.hostReadLists(_model, json.start, json.length, lists, count, memory, size, length),
    );
    final memory = Memory(core.valuesSize(_model, lists.value, count.value));
    final values = scratch.take<Pointer<Void>>(sizeOf<Pointer<Void>>());
    check(core.valuesBuild(_model, lists.value, count.value, memory.start, memory.size, values));
    return ValueIndex._(values.value, memory);
  });

  /// Lends the words by which the model reads typed values.
  T withLanguage<T>(T Function(core.SodaString language) body) => body(core.modelLanguage(_model));

  /// Makes a `soda_host_` call with as much memory as it asks for, and gives its reply.
  static String _call(Scratch scratch, int Function(Pointer<Uint8> memory, int size, Pointer<Size> length) function) {
    final length = scratch.take<Size>(sizeOf<Size>())..value = 60000; // enough for most calls
    while (true) {
      final memory = scratch.take<Uint8>(length.value);
      final status = function(memory, length.value, length);
      if (status == core.workspaceTooSmall) continue;
      final reply = utf8.decode(memory.asTypedList(length.value));
      if (status != core.ok) throw failure(status, reply);
      return reply;
    }
  }
}

/// Value lists as the core looks them up.
final class ValueIndex implements Finalizable {
  ValueIndex._(this._values, this.memory);

  final Pointer<Void> _values; // a soda_values, in `memory`
  final Memory memory;
}
