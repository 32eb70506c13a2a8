plugins {
    kotlin("jvm") version "2.3.21"
    application
}

dependencies {
    implementation("soda.nlu:soda-jvm:0.2.0") // an Android app takes soda.nlu:soda
}

kotlin.compilerOptions.allWarningsAsErrors = true

application.mainClass = "AssistantKt"
