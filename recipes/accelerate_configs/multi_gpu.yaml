compute_environment: LOCAL_MACHINE
# The run picks its own precision from the hardware.
mixed_precision: "no"
distributed_type: MULTI_GPU
num_machines: 1
# Override with --num_processes. It must divide the recipe's total_batch_size.
num_processes: 2
