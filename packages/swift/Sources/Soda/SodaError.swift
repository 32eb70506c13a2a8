import CSoda
import Foundation

/// All that SoDA throws. Each case has a message that says what to do.
public enum SodaError: Error, Hashable, Sendable {
  /// The file cannot be read, or is not a `.soda` export.
  case model(String)
  /// The file was cut off or changed.
  case damagedModel(String)
  /// The file needs a newer version of this package.
  case newerModel(String)
  /// The sentence is over 16 KiB or 1,024 tokens.
  case text(String)
  /// An option names something that the model lacks, or is out of range.
  case setting(String)

  public var message: String {
    switch self {
    case .model(let message), .damagedModel(let message), .newerModel(let message), .text(let message),
      .setting(let message):
      message
    }
  }

  init(_ status: soda_status, message: String) {
    switch String(cString: soda_error_name(status)) {
    case "DamagedModelError": self = .damagedModel(message)
    case "NewerModelError": self = .newerModel(message)
    case "TextError": self = .text(message)
    case "SettingError": self = .setting(message)
    default: self = .model(message)
    }
  }

  /// Throws a status that is a failure. `prefix` goes before the core's message.
  static func check(_ status: soda_status, prefix: String = "") throws {
    if status != SODA_OK {
      throw SodaError(status, message: prefix + String(cString: soda_status_message(status)))
    }
  }

  /// Refuses a huge text before any time goes into converting it.
  static func checkLength(of text: String) throws {
    if text.utf8.count > SODA_MAX_TEXT_BYTES { try check(SODA_TEXT_TOO_LONG) }
  }
}

extension SodaError: LocalizedError, CustomStringConvertible {
  public var errorDescription: String? { message }
  public var description: String { message }
}
