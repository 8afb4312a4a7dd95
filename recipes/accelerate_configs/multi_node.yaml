compute_environment: LOCAL_MACHINE
# The run picks its own precision from the hardware.
mixed_precision: "no"
distributed_type: MULTI_GPU
# On each machine pass --machine_rank and --main_process_ip. All must share the output folder.
num_machines: 2
machine_rank: 0
main_process_port: 29500
rdzv_backend: static
same_network: true
# Over all machines.
num_processes: 8
