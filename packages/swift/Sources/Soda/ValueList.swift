/// This device's contacts, playlists or rooms, for ``Parser/withValues(_:)``. Case and accents do not matter.
///
/// A slot whose list is closed is only ever one of its values.
public struct ValueList: Sendable {
  let slot: String
  let request: JSON

  /// Each pair is what users say, and what ``Slot/value`` then holds. Of two texts that match alike, the first counts.
  public init(_ slot: String, _ pairs: [(text: String, value: String)], closed: Bool = false) {
    let values = JSON(fields: pairs.map { ($0.text, JSON($0.value)) })
    self.slot = slot
    request = JSON(fields: [("slot", JSON(slot)), ("closed", JSON(closed)), ("values", values)])
  }

  /// From what users say to its value. A dictionary has no order, so it is sorted, to give the same on every launch.
  public init(_ slot: String, _ values: [String: String], closed: Bool = false) {
    self.init(slot, values.sorted { $0.key < $1.key }.map { (text: $0.key, value: $0.value) }, closed: closed)
  }

  /// Each text is its own value.
  public init(_ slot: String, _ texts: some Sequence<String>, closed: Bool = false) {
    self.init(slot, texts.map { (text: $0, value: $0) }, closed: closed)
  }
}
