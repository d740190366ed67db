package kubernetes

import (
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"
)

// syntax is one of Kubernetes' forms of name.
type syntax struct {
	// maxLength is 0 if there is none. shape describes the allowed characters, for help texts.
	maxLength int
	shape     string
	// plain is a fast path that accepts ordinary names. For the rest, problems runs Kubernetes' own check.
	plain    func(string) bool
	problems func(string) []string
}

const alphanumericEnds = ", with a letter or digit at each end"

var (
	dnsLabel = &syntax{63, "lower-case letters, digits and '-'" + alphanumericEnds, plainLabel, content.IsDNS1123Label}
	dnsName  = &syntax{
		253, "lower-case letters, digits, '-' and '.'" + alphanumericEnds, plainName, content.IsDNS1123Subdomain,
	}
	labelKey = &syntax{
		0,
		"up to 63 letters, digits, '-', '_' and '.'" + alphanumericEnds + ", after an optional prefix such as example.com/",
		plainKey, content.IsLabelKey,
	}
	labelValue = &syntax{63, "letters, digits, '-', '_' and '.'" + alphanumericEnds, plainValue, content.IsLabelValue}
	dataKey    = &syntax{
		253, "letters, digits, '-', '_' and '.', and do not start with '..'", plainValue, validation.IsConfigMapKey,
	}
	envName    = &syntax{0, "printable ASCII characters other than '='", plainValue, validation.IsRelaxedEnvVarName}
	headerName = &syntax{0, "letters, digits and '-'", plainLabel, validation.IsHTTPHeaderName}
	urlSegment = &syntax{0, "a name without '/' or '%', other than '.' and '..'", plainValue, content.IsPathSegmentName}
	portName   = &syntax{
		15, "lower-case letters, digits and single '-'" + alphanumericEnds + " and at least one letter",
		plainPortName, validation.IsValidPortName,
	}
	searchDomain = &syntax{253, "a DNS name in lower case", plainName, validation.IsDNS1123SubdomainWithUnderscore}
)

func (x *syntax) allows(name string) bool { return x.plain(name) || len(x.problems(name)) == 0 }

// named checks a name that is required, and returns whether it is right.
func (r fieldRef) named(x *syntax, name string) bool { return r.require(name) && r.optional(x, name) }

// optional checks a name that may be empty.
func (r fieldRef) optional(x *syntax, name string) bool {
	switch {
	case name == "" || x.allows(name):
		return true
	case x.maxLength > 0 && len(name) > x.maxLength:
		r.refuse("has %d characters, and can have at most %d", len(name), x.maxLength)
	default:
		r.refuse("cannot be %.80q", name).Helpf("use %s", x.shape)
	}
	return false
}

// namedIfSet checks a name that may be left out, but not be empty.
func (r fieldRef) namedIfSet(x *syntax, name *string) {
	if name != nil {
		r.named(x, *name)
	}
}

// asPrefix returns a name that is valid exactly if a prefix is, which may end with '-'.
func asPrefix(prefix string) string {
	if len(prefix) > 1 && strings.HasSuffix(prefix, "-") {
		return prefix[:len(prefix)-2] + "a"
	}
	return prefix
}

func plainLabel(name string) bool { return plainWord(name, false) }
func plainValue(name string) bool { return plainWord(name, true) }

// plainWord accepts up to 63 lower-case letters, digits and inner '-'.
// A rich word may have upper case and inner '_' and '.' too.
func plainWord(word string, rich bool) bool {
	for i := range len(word) {
		switch c := word[i]; {
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', rich && 'A' <= c && c <= 'Z':
		case i > 0 && i < len(word)-1 && (c == '-' || rich && (c == '_' || c == '.')):
		default:
			return false
		}
	}
	return word != "" && len(word) <= 63
}

func plainName(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if !plainLabel(part) {
			return false
		}
	}
	return len(name) <= 253
}

func plainKey(key string) bool {
	if prefix, name, found := strings.Cut(key, "/"); found {
		return plainName(prefix) && plainValue(name)
	}
	return plainValue(key)
}

func plainPortName(name string) bool {
	return len(name) <= 15 && plainLabel(name) && name[0] >= 'a' && !strings.Contains(name, "--")
}

// noBackstep checks that a file path has no ".." element.
// Mirrors validatePathNoBacksteps.
func (r fieldRef) noBackstep(file string) bool {
	climbs := strings.Contains(file, "..") && slices.Contains(strings.Split(file, "/"), "..")
	if climbs {
		r.refuse("is %.80q, and cannot contain '..'", file)
	}
	return !climbs
}

// descending checks that a file path stays below the folder it starts in.
// Mirrors validateLocalDescendingPath.
func (r fieldRef) descending(file string) bool {
	if path.IsAbs(file) {
		r.refuse("is %.80q, and must be a relative path", file)
		return false
	}
	return r.noBackstep(file)
}
