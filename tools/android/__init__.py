"""Builds android_demo/ without Gradle or the Android SDK, from Debian's packages and Maven Central."""
