package interp

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"
)

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

// seededFunctions replace sprig's random ones. As in helm, two calls give different results,
// but they give the same two in every render.
func seededFunctions() map[string]*function {
	return map[string]*function{
		"randAlphaNum": seeded("randAlphaNum", textFrom(letters+digits)),
		"randAlpha":    seeded("randAlpha", textFrom(letters)),
		"randNumeric":  seeded("randNumeric", textFrom(digits)),
		"randAscii":    seeded("randAscii", textFrom(letters+digits+"-_.")),
		"randBytes": seeded("randBytes", func(source *rand.Rand) any {
			return func(count int) string { return base64.StdEncoding.EncodeToString([]byte(draw(source, letters, count))) }
		}),
		"randInt": seeded("randInt", func(source *rand.Rand) any {
			return func(low, high int) int { return low + source.IntN(high-low) }
		}),
		"uuidv4": seeded("uuidv4", func(source *rand.Rand) any {
			hex := func(count int) string { return draw(source, digits+"abcdef", count) }
			return func() string { return fmt.Sprintf("%s-%s-4%s-8%s-%s", hex(8), hex(4), hex(3), hex(3), hex(12)) }
		}),
		"shuffle": seeded("shuffle", func(source *rand.Rand) any {
			return func(text string) string {
				runes := []rune(text)
				source.Shuffle(len(runes), func(i, j int) { runes[i], runes[j] = runes[j], runes[i] })
				return string(runes)
			}
		}),
	}
}

// seeded makes a function whose result depends on the file, its arguments and how often it had them there.
func seeded(name string, bind func(*rand.Rand) any) *function {
	return &function{native: func(r *run, args []value) value {
		r.consume(args)
		call := fmt.Sprint(r.file, name, arguments(args))
		if r.draws == nil {
			r.draws = map[string]uint64{}
		}
		r.draws[call]++
		source := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, call, r.draws[call]))))
		return r.apply(name, &function{plain: bind(source), growth: growthOf(name)}, args)
	}}
}

func textFrom(alphabet string) func(*rand.Rand) any {
	return func(source *rand.Rand) any {
		return func(count int) string { return draw(source, alphabet, count) }
	}
}

func draw(source *rand.Rand, alphabet string, count int) string {
	text := make([]byte, max(count, 0))
	for i := range text {
		text[i] = alphabet[source.IntN(len(alphabet))]
	}
	return string(text)
}

type certificate struct{ Cert, Key string }

// fixedSecrets replace the functions that make keys and hashes, which are slow and never the same twice.
func fixedSecrets() map[string]any {
	armour := func(label string) string {
		body := base64.StdEncoding.EncodeToString([]byte("a placeholder made by scopecheck"))
		return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n"
	}
	pair := certificate{Cert: armour("CERTIFICATE"), Key: armour("RSA PRIVATE KEY")}
	hash := "$2a$10$" + strings.Repeat("x", 53)
	encode := base64.StdEncoding
	return map[string]any{
		"genPrivateKey":            func(string) string { return pair.Key },
		"genCA":                    func(string, int) certificate { return pair },
		"genCAWithKey":             func(string, int, string) certificate { return pair },
		"genSelfSignedCert":        func(string, []any, []any, int) certificate { return pair },
		"genSelfSignedCertWithKey": func(string, []any, []any, int, string) certificate { return pair },
		"genSignedCert":            func(string, []any, []any, int, certificate) certificate { return pair },
		"genSignedCertWithKey":     func(string, []any, []any, int, certificate, string) certificate { return pair },
		"buildCustomCert": func(cert, key string) (certificate, error) {
			certText, err := encode.DecodeString(cert)
			if err != nil {
				return pair, err
			}
			keyText, err := encode.DecodeString(key)
			return certificate{string(certText), string(keyText)}, err
		},
		"bcrypt":         func(string) string { return hash },
		"htpasswd":       func(user, _ string) string { return user + ":" + hash },
		"derivePassword": func(uint32, string, string, string, string) string { return "placeholder" },
		"encryptAES":     func(_, text string) string { return encode.EncodeToString([]byte(text)) },
		"decryptAES": func(_, text string) (string, error) {
			decoded, err := encode.DecodeString(text)
			return string(decoded), err
		},
	}
}

// fixedClock stops the time, and keeps the machine's zone out of it.
func fixedClock() map[string]any {
	now := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	moment := func(v any) time.Time {
		switch v := v.(type) {
		case time.Time:
			return v
		case int:
			return time.Unix(int64(v), 0)
		case int64:
			return time.Unix(v, 0)
		default:
			return now
		}
	}
	inZone := func(layout string, v any, name string) string {
		zone, err := time.LoadLocation(name)
		if err != nil || name == "Local" {
			zone = time.UTC
		}
		return moment(v).In(zone).Format(layout)
	}
	return map[string]any{
		"now":        func() time.Time { return now },
		"ago":        func(v any) string { return now.Sub(moment(v)).Round(time.Second).String() },
		"date":       func(layout string, v any) string { return inZone(layout, v, "UTC") },
		"dateInZone": inZone, "date_in_zone": inZone,
		"htmlDate":       func(v any) string { return inZone(time.DateOnly, v, "UTC") },
		"htmlDateInZone": func(v any, zone string) string { return inZone(time.DateOnly, v, zone) },
	}
}
