package diag

// Line spells a finding on one line, for where there is no source to show: "path: message; help [rule]".
func (f *Finding) Line() string {
	line := f.Message
	if f.Path != "" {
		line = f.Path + ": " + line
	}
	if f.Help != "" {
		line += "; " + f.Help
	}
	return Printable(line) + " [" + f.Rule + "]"
}
