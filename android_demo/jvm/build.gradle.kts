// The library's classes as soda.nlu:soda-jvm, for a desktop JVM. With -Paar=FILE, it also publishes the AAR of
// `make aar` as soda.nlu:soda.
plugins {
    `java-library`
    `maven-publish`
}

apply(from = "../publication.gradle.kts")

val library: File = rootDir.resolveSibling("soda")
val repository: File = rootDir.parentFile.parentFile
val liteRt: Configuration by configurations.creating
val ktlint: Configuration by configurations.creating

dependencies {
    api("org.jspecify:jspecify:1.0.1")
    // Only Soda.fromAsset and .tflite models need these.
    compileOnly("org.robolectric:android-all:15-robolectric-13954326")
    compileOnly(files(provider { liteRt.map { aar -> zipTree(aar).matching { include("classes.jar") } } }))
    liteRt("org.tensorflow:tensorflow-lite:2.16.1@aar")
    liteRt("org.tensorflow:tensorflow-lite-api:2.16.1@aar")
    ktlint("com.pinterest.ktlint:ktlint-cli:1.8.0:all") { isTransitive = false }
}

sourceSets.main {
    java.setSrcDirs(listOf(library.resolve("src/main/java")))
}

java.withSourcesJar()

tasks.compileJava {
    options.release = 8
    options.encoding = "UTF-8"
    options.compilerArgs.add("-parameters")
}

tasks.jar {
    // Where R8 looks for a jar's rules.
    from(library.resolve("consumer-rules.pro")) { into("META-INF/proguard") }
    from(listOf("LICENSE", "NOTICE").map(repository::resolve)) { into("META-INF") }
}

tasks.register<JavaExec>("lintKotlin") {
    description = "Checks the repository's Kotlin programs and Gradle scripts."
    classpath = ktlint
    mainClass = "com.pinterest.ktlint.Main"
    workingDir = repository
    args("android_demo/**/*.kts", "examples/kotlin/**/*.kt", "examples/kotlin/*.kts", "!**/build/**")
}

publishing.publications {
    register<MavenPublication>("jar") { from(components["java"]) }

    findProperty("aar")?.let { aar ->
        register<MavenPublication>("aar") {
            artifactId = "soda"
            artifact(file(aar))
            artifact(tasks.named("sourcesJar"))
            val needed = configurations.api.get().dependencies
            pom.withXml {
                val listed = asNode().appendNode("dependencies")
                for (each in needed) {
                    listed.appendNode("dependency").apply {
                        appendNode("groupId", each.group)
                        appendNode("artifactId", each.name)
                        appendNode("version", each.version)
                    }
                }
            }
        }
    }
}
