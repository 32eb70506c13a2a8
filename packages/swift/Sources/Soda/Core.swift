import CSoda
import Foundation

/// Memory that stays where it is for as long as this object lives.
final class Memory {
  let bytes: UnsafeMutableRawBufferPointer

  init(size: Int) {
    // The engine is fastest on a model that starts at a cache line.
    bytes = .allocate(byteCount: size, alignment: 64)
  }

  deinit {
    bytes.deallocate()
  }
}

/// An open model. The core only reads it, so any number of threads may share it.
final class Model: @unchecked Sendable {
  private let file: Memory
  private let core = UnsafeMutablePointer<soda_model>.allocate(capacity: 1)

  /// `name` is for error messages.
  init(data: Data, name: String) throws {
    file = Memory(size: data.count)
    file.bytes.copyBytes(from: data)
    try SodaError.check(soda_model_open(core, file.bytes.baseAddress, data.count), prefix: "\(name): ")
  }

  deinit {
    core.deallocate()
  }

  func describe() throws -> Data {
    try Self.call({ soda_host_describe(self.core, $0, $1, $2) }, read: { Data($0) })
  }

  func parse(_ request: JSON, values: ValueIndex?) throws -> Data {
    try withExtendedLifetime(values) {
      try Self.call(
        { soda_host_parse(self.core, values?.core, request.text, request.text.utf8.count, nil, nil, $0, $1, $2) },
        read: { Data($0) })
    }
  }

  func index(_ request: JSON) throws -> ValueIndex {
    var lists: UnsafePointer<soda_value_list>?
    var count = 0
    return try Self.call(
      { soda_host_read_lists(self.core, request.text, request.text.utf8.count, &lists, &count, $0, $1, $2) },
      read: { _ in
        let memory = Memory(size: soda_values_size(core, lists, count))
        var values: OpaquePointer?
        let status = soda_values_build(core, lists, count, memory.bytes.baseAddress, memory.bytes.count, &values)
        try SodaError.check(status)
        return ValueIndex(core: values, memory: memory)
      })
  }

  /// Lends the words by which the model reads typed values.
  func withLanguage<Result>(_ body: (soda_string) throws -> Result) rethrows -> Result {
    try withExtendedLifetime(self) { try body(soda_model_language(core)) }
  }

  /// Makes a `soda_host_` call with as much memory as it asks for. That memory lasts until `read` returns.
  private static func call<Result>(
    _ function: (UnsafeMutableRawPointer?, Int, UnsafeMutablePointer<Int>) -> soda_status,
    read: (UnsafeRawBufferPointer) throws -> Result
  ) throws -> Result {
    var length = 60_000  // enough for most calls
    while true {
      let memory = Memory(size: length)
      defer { withExtendedLifetime(memory) {} }
      let status = function(memory.bytes.baseAddress, memory.bytes.count, &length)
      if status == SODA_WORKSPACE_TOO_SMALL { continue }
      let reply = UnsafeRawBufferPointer(rebasing: memory.bytes[..<length])
      guard status == SODA_OK else { throw SodaError(status, message: String(decoding: reply, as: UTF8.self)) }
      return try read(reply)
    }
  }
}

/// Value lists as the core looks them up. It only reads them, so any number of threads may share them.
struct ValueIndex: @unchecked Sendable {
  let core: OpaquePointer?  // a soda_values, in `memory`
  let memory: Memory
}
