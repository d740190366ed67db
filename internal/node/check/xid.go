package check

import (
	"cmp"
	"fmt"
	"slices"
)

// XidPolicy changes how Xid errors are judged. Checkers disagree on several, such as 63, 94 and 109.
type XidPolicy struct {
	Fatal, Ignored []int
}

// hardwareXids call for a reset or a repair, by NVIDIA's catalogue. It lists 109 too, which programs also cause.
var hardwareXids = []int{46, 48, 54, 62, 64, 74, 79, 95, 110, 119, 120, 136, 140, 143, 151, 155, 156, 158}

// programXids are a program's own errors, or the clean-up after another.
var programXids = []int{8, 11, 13, 25, 31, 32, 43, 45, 68, 69}

// Status returns Failed for a fault of the hardware, Passed for a program's error, and Warned for the rest.
func (p XidPolicy) Status(code int) Status {
	switch {
	case slices.Contains(p.Ignored, code):
		return Passed
	case slices.Contains(p.Fatal, code), slices.Contains(hardwareXids, code):
		return Failed
	case slices.Contains(programXids, code):
		return Passed
	}
	return Warned
}

func (p XidPolicy) judge(code int) Result {
	meanings := map[int]string{
		48:  "a double-bit ECC error",
		54:  "a power cable is not connected",
		63:  "a memory row was marked for remapping",
		64:  "a memory row could not be remapped",
		74:  "an NVLink error",
		79:  "the GPU fell off the bus",
		92:  "many single-bit ECC errors",
		94:  "a contained ECC error",
		95:  "an uncontained ECC error",
		109: "a context switch timed out",
		119: "the GPU's system processor timed out",
		120: "an error of the GPU's system processor",
		140: "an unrecovered ECC error",
		154: "the recovery action changed",
	}
	r := result(p.Status(code), "the driver logged Xid %d: %s", code, cmp.Or(meanings[code], "see NVIDIA's Xid catalogue"))
	switch r.Status {
	case Failed:
		r.Help = recurHelp
	case Passed:
		r.Message = fmt.Sprintf("Xid %d is no fault of the GPU", code)
	}
	return r.of("xid")
}
