# libsoda_jni finds these methods by name.
-keepclasseswithmembernames class soda.nlu.Core {
    native <methods>;
}
-keep interface soda.nlu.Core$Backend {
    <methods>;
}

# An app that has only .soda models leaves LiteRT out.
-dontwarn org.tensorflow.lite.**

# An app that takes the AAR as a file may lack the nullness annotations, which only compilers read.
-dontwarn org.jspecify.annotations.**
