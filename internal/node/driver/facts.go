package driver

import "time"

// NVML is a session with NVIDIA's management library. While it is open, the driver can be neither unloaded nor reset.
type NVML interface {
	// Read returns the state of each GPU that this process may see. It puts no load on them.
	Read() (*State, error)
	// Link returns the PCIe link of a GPU as it is now.
	Link(index int) Link
	// Xids returns the errors that the driver has logged since the last call, or since the session began.
	Xids() []Xid
	Close()
}

// State is what NVML knows at one moment.
type State struct {
	Time          time.Time
	DriverVersion string
	GPUs          []Facts
	// Excluded counts the GPUs that the driver was told to leave alone.
	Excluded int
}

// Facts are the state of one GPU. A nil field is one that the GPU or its driver does not report.
type Facts struct {
	Index           int
	UUID, Name, Bus string
	// Generation is the major compute capability: 8 for Ampere.
	Generation int
	// Err is the fault that the driver reports, such as ErrLost, or else why the GPU could not be read at all.
	Err error
	// WatchingXids is set when the session receives this GPU's Xid errors.
	WatchingXids bool

	Usage Usage
	// MIG is set when the GPU is partitioned. Slices are the partitions that this process may see.
	MIG    bool
	Slices []Slice

	// RecoveryAction is what the driver wants done; 0 is nothing.
	RecoveryAction *uint64
	ECC            *ECC
	// SRAMWornOut and Unrepairable are the driver's own grounds for replacing a GPU.
	SRAMWornOut, Unrepairable *bool
	Rows                      *RemappedRows
	Pages                     *RetiredPages
	InfoROMCorrupt            *bool
	// ClockReasons is NVML's bit mask of what holds the clocks down.
	ClockReasons *uint64
	Link         Link
	PCIeReplays  *uint64
	NVLinks      *NVLinks
	Fabric       *Fabric
	// PeakBandwidth is that of the memory in bytes a second, or 0.
	PeakBandwidth float64
}

// Usage is what others hold of a GPU or a slice. In a container their processes may not show, but their memory does.
type Usage struct {
	Processes int
	Memory    uint64
}

// Slice is a MIG compute instance.
type Slice struct {
	UUID, Name string
	Usage      Usage
}

// ECC counts memory errors since the driver was loaded, and over the GPU's life.
type ECC struct {
	Corrected, Uncorrected, LifetimeUncorrected uint64
}

// RemappedRows is how GPUs since Ampere set bad memory aside.
type RemappedRows struct {
	Corrected, Uncorrected int
	Pending, Failed        bool
}

// RetiredPages is how older GPUs set bad memory aside.
type RetiredPages struct {
	SingleBit, DoubleBit int
	Pending              bool
}

// Link is a PCIe link. The maxima allow for the host. Zero is not known.
type Link struct {
	Generation, Width       int
	MaxGeneration, MaxWidth int
}

// Peak returns the most bytes a second that the link can carry one way, or 0.
func (l Link) Peak() float64 {
	perLane := map[int]float64{1: 0.25e9, 2: 0.5e9, 3: 0.985e9, 4: 1.969e9, 5: 3.938e9, 6: 7.563e9}
	return perLane[l.MaxGeneration] * float64(l.MaxWidth)
}

// NVLinks sums up a GPU's NVLinks.
type NVLinks struct {
	Up, Down int
	// Switched is set when they lead to an NVSwitch.
	Switched  bool
	CRCErrors uint64
}

// Fabric is a GPU's registration with the NVLink fabric manager.
type Fabric struct {
	State FabricState
	// Err is why a completed registration failed.
	Err error
	// Health is NVML's mask of small fields.
	Health uint32
}

// FabricState is how far a registration has come.
type FabricState uint8

// NVML's numbers for the states.
const (
	FabricNotStarted FabricState = 1 + iota
	FabricInProgress
	FabricComplete
)

// Xid is an error that the driver logged.
type Xid struct {
	// GPU is the UUID, or empty when the driver did not say.
	GPU  string `json:"gpu"`
	Code int    `json:"xid"`
}
