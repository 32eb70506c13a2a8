plugins {
    id("com.android.library")
    `maven-publish`
}

apply(from = "../publication.gradle.kts")

android {
    namespace = "soda.nlu"
    compileSdk = 36

    defaultConfig {
        minSdk = 24
        consumerProguardFiles("consumer-rules.pro")
        ndk {
            abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64")
        }
    }

    externalNativeBuild {
        cmake {
            path = file("src/main/cpp/CMakeLists.txt")
        }
    }

    publishing {
        singleVariant("release") { withSourcesJar() }
    }
}

dependencies {
    api("org.jspecify:jspecify:1.0.1")
    // Only an app with .tflite models adds this for itself.
    compileOnly("com.google.ai.edge.litert:litert:1.4.2")
}

publishing.publications.register<MavenPublication>("aar") {
    // Android's plugin makes its components only after this script has run.
    afterEvaluate { from(components["release"]) }
}
