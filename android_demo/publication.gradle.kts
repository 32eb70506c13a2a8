// What the library's Maven artifacts share, whichever build makes them. `publish` writes them to build/maven.
val repository: File = projectDir.parentFile.parentFile
val settings = repository.resolve("setup.cfg").readLines()

group = "soda.nlu"
version = settings.first { it.startsWith("version = ") }.substringAfter("= ")

configure<PublishingExtension> {
    repositories.maven {
        name = "folder"
        url = uri(findProperty("mavenFolder") ?: repository.resolve("build/maven"))
    }
    publications.withType<MavenPublication>().configureEach {
        pom {
            name = "SoDA"
            description = "Finds the intent and slots of a command on the device, offline."
            licenses {
                license {
                    name = "Apache-2.0"
                    url = "https://www.apache.org/licenses/LICENSE-2.0.txt"
                }
            }
        }
    }
}
