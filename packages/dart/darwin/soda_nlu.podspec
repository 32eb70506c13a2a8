Pod::Spec.new do |pod|
  pod.name = 'soda_nlu'
  pod.version = '0.2.0'
  pod.summary = 'Finds the intent and slots of a command on the device, offline.'
  pod.homepage = 'https://docs.flutter.dev/packages-and-plugins/using-packages'
  pod.license = { :type => 'Apache-2.0' }
  pod.author = 'The SoDA authors'
  pod.source = { :path => '.' }
  pod.source_files = 'Classes/*.c'
  pod.ios.deployment_target = '13.0'
  pod.osx.deployment_target = '10.15'
  pod.ios.dependency 'Flutter'
  pod.osx.dependency 'FlutterMacOS'
  # Optimized in debug builds too.
  pod.pod_target_xcconfig = { 'DEFINES_MODULE' => 'YES', 'GCC_OPTIMIZATION_LEVEL' => 's' }
end
