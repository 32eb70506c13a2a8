// A build of its own, so that it needs neither Android's SDK nor Google's repository.
rootProject.name = "soda-jvm"

dependencyResolutionManagement {
    repositories {
        mavenCentral()
    }
}
