import CSoda
import Foundation

/// Which "Friday" or "March 3" is meant: the next or the last.
public enum Prefer: String, Codable, Sendable {
  case future, past
}

/// A moment on the user's own clock.
struct LocalTime {
  let core: soda_datetime

  init(_ moment: Date, in timeZone: TimeZone) {
    // The user's own calendar may count years in another era, as a Thai or Japanese one does.
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = timeZone
    let parts = calendar.dateComponents([.year, .month, .day, .hour, .minute, .second], from: moment)
    func number(_ part: Int?) -> Int32 { Int32(clamping: part ?? 0) }
    core = soda_datetime(
      year: number(parts.year), month: number(parts.month), day: number(parts.day),
      hour: number(parts.hour), minute: number(parts.minute), second: number(parts.second))
  }

  /// Such as 2026-3-11T14:20:5. The core needs no leading zeros.
  var text: String {
    "\(core.year)-\(core.month)-\(core.day)T\(core.hour):\(core.minute):\(core.second)"
  }
}
