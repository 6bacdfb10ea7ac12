package lib.scopecheck.programs.flux_notification_controller_test

import data.testing

_needs(version) := testing.needs({"image": concat(":v", ["ghcr.io/fluxcd/notification-controller", version])})

test_watches_secrets_since_1_7 if _needs("1.7.0") - _needs("1.6.0") == {"list,watch secrets cluster-wide"}
