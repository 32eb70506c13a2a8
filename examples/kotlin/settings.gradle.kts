pluginManagement {
    repositories {
        mavenCentral()
    }
}

dependencyResolutionManagement {
    repositories {
        maven("../../build/maven") // where `make maven` publishes
        mavenCentral()
    }
}

rootProject.name = "assistant"
