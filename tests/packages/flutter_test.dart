// The plugin inside a real Flutter app, which .github/workflows/packages.yml makes around this file.
import 'package:flutter/services.dart';
import 'package:flutter_test/flutter_test.dart';
import 'package:integration_test/integration_test.dart';
import 'package:soda_nlu/soda_nlu.dart';

void main() {
  IntegrationTestWidgetsFlutterBinding.ensureInitialized();

  testWidgets('the app has the library, and parses with its asset', (tester) async {
    final parser = Parser.fromBytes(await rootBundle.load('assets/model.soda'));
    expect(parser.parse('set a timer for ten minutes').call?.arguments, {'duration': 600});
  });
}
