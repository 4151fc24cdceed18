import 'ndwindow/worker';
