// swift-tools-version: 5.9
// Xcode looks for this file at the top of a repository. The sources are in packages/swift.
import PackageDescription

let package = Package(
  name: "Soda",
  platforms: [.iOS(.v13), .macOS(.v10_15), .tvOS(.v13), .watchOS(.v6), .visionOS(.v1)],
  products: [.library(name: "Soda", targets: ["Soda"])],
  targets: [
    // A package that is added by URL may not give the compiler flags, and the core needs none.
    .target(name: "CSoda", path: "packages/swift/Sources/CSoda"),
    .target(name: "Soda", dependencies: ["CSoda"], path: "packages/swift/Sources/Soda"),
    .testTarget(name: "SodaTests", dependencies: ["Soda"], path: "packages/swift/Tests/SodaTests"),
  ],
  cLanguageStandard: .c11
)
