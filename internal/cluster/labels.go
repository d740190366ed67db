package cluster

// Labels holds keys and values in turn. It serves as a labels.Labels in a fraction of a map's memory.
type Labels []string

// LabelsOf converts a label map.
func LabelsOf(set map[string]string) Labels {
	pairs := make(Labels, 0, 2*len(set))
	for key, value := range set {
		pairs = append(pairs, intern(key), value)
	}
	return pairs
}

// Lookup returns the value of a label, and whether it is there.
func (l Labels) Lookup(key string) (string, bool) {
	for i := 0; i < len(l); i += 2 {
		if l[i] == key {
			return l[i+1], true
		}
	}
	return "", false
}

// Has reports whether the label is there.
func (l Labels) Has(key string) bool {
	_, ok := l.Lookup(key)
	return ok
}

// Get returns the value of a label, or "".
func (l Labels) Get(key string) string {
	value, _ := l.Lookup(key)
	return value
}
