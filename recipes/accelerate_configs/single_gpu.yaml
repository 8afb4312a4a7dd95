compute_environment: LOCAL_MACHINE
# The run picks its own precision from the hardware.
mixed_precision: "no"
distributed_type: "NO"
num_machines: 1
num_processes: 1
