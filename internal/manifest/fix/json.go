package fix

import (
	"github.com/willrun/willrun/internal/diag"
	"github.com/willrun/willrun/internal/manifest/yamldoc"
)

// EditJSON returns an object after some edits, or nil where one cannot be made.
func EditJSON(text []byte, edits ...diag.Edit) []byte {
	root := yamldoc.TreeOfJSON(text).Root
	for _, edit := range edits {
		if root == nil || !change(root, edit, false) {
			return nil
		}
	}
	return yamldoc.AppendJSON(nil, root)
}
