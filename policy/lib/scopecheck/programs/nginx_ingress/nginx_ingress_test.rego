package lib.scopecheck.programs.nginx_ingress_test

import data.testing

_needs(args) := testing.needs({"image": "nginx/nginx-ingress:5.5.4", "args": args})

test_secrets_may_have_namespaces_of_their_own if {
	_needs(["-watch-namespace=a,b", "-watch-secret-namespace=a"]) == _needs(["-watch-namespace=a,b"]) - {"list,watch secrets in b"}
}

test_its_settings_lie_where_the_flag_says if {
	_needs(["-nginx-configmaps=edge/settings"]) - _needs([]) == {"get,list,watch configmaps in edge"}
}
