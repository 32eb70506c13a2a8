plugins {
    id("com.android.application")
}

android {
    namespace = "soda.nlu.demo"
    compileSdk = 36

    defaultConfig {
        minSdk = 24
        targetSdk = 36
        versionCode = 2
        versionName = "0.2.0"
        ndk {
            abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64")
        }
    }

    buildTypes {
        release {
            isMinifyEnabled = true
            signingConfig = signingConfigs.getByName("debug") // so that the shrunk demo can be installed
            proguardFiles(getDefaultProguardFile("proguard-android-optimize.txt"))
        }
    }

    // So that the models are mapped, not copied.
    androidResources {
        noCompress += listOf("soda", "tflite")
    }
}

dependencies {
    implementation(project(":soda"))
    implementation("com.google.ai.edge.litert:litert:1.4.2")
}

abstract class CopySample : DefaultTask() {
    @get:InputFiles
    abstract val files: ConfigurableFileCollection

    @get:OutputDirectory
    abstract val folder: DirectoryProperty

    @TaskAction
    fun copy() {
        val assets = folder.get().asFile
        assets.deleteRecursively()
        files.forEach { it.copyTo(assets.resolve(it.name)) }
    }
}

// The sample model in both formats once `make demo` has trained it, and until then the .soda file that the package ships.
val repository: File = rootDir.parentFile
val exports = listOf("soda", "tflite").map { repository.resolve("build/demo/model.$it") }
val models = if (exports.all { it.exists() }) exports else listOf(repository.resolve("soda/sample/model.soda"))

androidComponents {
    onVariants { variant ->
        val copySample =
            tasks.register<CopySample>("${variant.name}CopySample") {
                files.from(models, repository.resolve("soda/sample/data/test.jsonl"))
            }
        variant.sources.assets?.addGeneratedSourceDirectory(copySample, CopySample::folder)
    }
}
