/// The calls, structs and constants of soda.h that this package uses.
library;

import 'dart:ffi';
import 'dart:io';

const ok = 0;
const invalidText = 5;
const textTooLong = 6;
const workspaceTooSmall = 8;
const maxTextBytes = 16384;
const preferFuture = 1;
const preferPast = 2;

final class SodaString extends Struct {
  external Pointer<Uint8> bytes;
  @Size()
  external int length;
}

final class SodaModel extends Struct {
  @Array(64)
  external Array<Uint64> opaque;
}

final class SodaDatetime extends Struct {
  @Int32()
  external int year, month, day, hour, minute, second;
}

final class SodaTypedValue extends Struct {
  @Size()
  external int size;
  @Uint32()
  external int kind;
  @Double()
  external double number;
  external Pointer<Uint8> unit;
  @Array(128)
  external Array<Uint8> text;
}

typedef _Model = Pointer<SodaModel>;
typedef _Bytes = Pointer<Uint8>;
typedef _Any = Pointer<Void>;
typedef _Count = Pointer<Size>;

final _library = DynamicLibrary.open(_libraryName());

String _libraryName() {
  // For a program or a test that Flutter's build has not given the library.
  const given = String.fromEnvironment('SODA_LIBRARY');
  if (given.isNotEmpty) return given;
  if (Platform.isIOS || Platform.isMacOS) return 'soda_nlu.framework/soda_nlu';
  return Platform.isWindows ? 'soda_nlu.dll' : 'libsoda_nlu.so';
}

final allocate = _library.lookupFunction<_Bytes Function(Size), _Bytes Function(int)>('soda_dart_allocate');

final free = _library.lookup<NativeFinalizerFunction>('soda_dart_free');

final statusMessage = _library.lookupFunction<_Bytes Function(Int), _Bytes Function(int)>('soda_status_message');

final errorName = _library.lookupFunction<_Bytes Function(Int), _Bytes Function(int)>('soda_error_name');

final modelOpen = _library.lookupFunction<Int Function(_Model, _Bytes, Size), int Function(_Model, _Bytes, int)>(
  'soda_model_open',
);

final modelLanguage = _library.lookupFunction<SodaString Function(_Model), SodaString Function(_Model)>(
  'soda_model_language',
);

final valuesSize = _library.lookupFunction<Size Function(_Model, _Any, Size), int Function(_Model, _Any, int)>(
  'soda_values_size',
);

final valuesBuild = _library
    .lookupFunction<
      Int Function(_Model, _Any, Size, _Bytes, Size, Pointer<_Any>),
      int Function(_Model, _Any, int, _Bytes, int, Pointer<_Any>)
    >('soda_values_build');

final resolve = _library
    .lookupFunction<
      Int Function(SodaString, Uint32, _Bytes, Size, Pointer<SodaDatetime>, Uint32, Pointer<SodaTypedValue>),
      int Function(SodaString, int, _Bytes, int, Pointer<SodaDatetime>, int, Pointer<SodaTypedValue>)
    >('soda_resolve');

final hostDescribe = _library
    .lookupFunction<Int Function(_Model, _Bytes, Size, _Count), int Function(_Model, _Bytes, int, _Count)>(
      'soda_host_describe',
    );

final hostReadLists = _library
    .lookupFunction<
      Int Function(_Model, _Bytes, Size, Pointer<_Any>, _Count, _Bytes, Size, _Count),
      int Function(_Model, _Bytes, int, Pointer<_Any>, _Count, _Bytes, int, _Count)
    >('soda_host_read_lists');

final hostParse = _library
    .lookupFunction<
      Int Function(_Model, _Any, _Bytes, Size, _Any, _Any, _Bytes, Size, _Count),
      int Function(_Model, _Any, _Bytes, int, _Any, _Any, _Bytes, int, _Count)
    >('soda_host_parse');
