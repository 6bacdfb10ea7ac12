package flux

import (
	"encoding/base64"
	"strings"

	"scopecheck/cmd/internal/model/manifest"
	"scopecheck/cmd/internal/source/deploy"
)

// ciphertext starts each value that SOPS has encrypted.
const ciphertext = "ENC[AES256_GCM,"

// decrypted puts a stand-in for each value that SOPS has encrypted. The keys stay, so that nothing counts as missing.
func decrypted(object manifest.Object) (manifest.Object, error) {
	if object.Body["sops"] == nil {
		return object, nil
	}
	body := manifest.Table(deploy.Rewrite(object.Body, hideCiphertext))
	delete(body, "sops")
	made, err := manifest.New(body, object.File)
	object.Body, object.Digest = made.Body, made.Digest
	return object, err
}

func hideCiphertext(text string) any {
	if strings.HasPrefix(text, ciphertext) {
		return deploy.StandIn
	}
	return text
}

// entries gives the content of a ConfigMap or Secret, with a stand-in for each value that is not to be seen.
func (e *expansion) entries(at key) map[string]string {
	object, _ := e.find(at)
	_, isDeployed := e.known[at]
	entries := map[string]string{}
	for _, field := range []string{"data", "stringData"} {
		for name, value := range manifest.Table(object.Body, field) {
			text, isHidden := manifest.Text(value), false
			if at.kind == "Secret" && field == "data" {
				decoded, err := base64.StdEncoding.DecodeString(text)
				text, isHidden = string(decoded), err != nil
			}
			// A snapshot of a cluster keeps keys and drops values.
			if isHidden || strings.HasPrefix(text, ciphertext) || text == "" && !isDeployed {
				text = deploy.StandIn
			}
			entries[name] = text
		}
	}
	return entries
}
