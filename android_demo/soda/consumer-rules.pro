# libsoda_jni finds these methods by name. It calls nothing in Java.
-keepclasseswithmembernames class soda.nlu.Core {
    native <methods>;
}

# An app that has only .soda models leaves LiteRT out.
-dontwarn org.tensorflow.lite.**
